"""The course's named Markov chains."""

from ..models.chain import MarkovChain


def weather() -> MarkovChain:
    """A mostly sunny town, day by day.

    >>> weather().distribution("rainy").tolist()
    [0.3, 0.5, 0.2]
    """
    P = [[0.7, 0.2, 0.1], [0.4, 0.4, 0.2], [0.3, 0.5, 0.2]]
    return MarkovChain(P, ["sunny", "cloudy", "rainy"])


def wet_weather() -> MarkovChain:
    """A town where the rain lingers, day by day.

    >>> wet_weather().distribution("rainy").tolist()
    [0.2, 0.3, 0.5]
    """
    P = [[0.7, 0.2, 0.1], [0.3, 0.4, 0.3], [0.2, 0.3, 0.5]]
    return MarkovChain(P, ["sunny", "cloudy", "rainy"])


def daily_life() -> MarkovChain:
    """A graduate student's activities, hour by hour, until sleep.

    >>> daily_life().reachable("sleep")
    ['sleep']
    """
    return MarkovChain(
        {
            "research": {"reading": 0.1, "web surfing": 0.1, "tutoring": 0.8},
            "reading": {"web surfing": 0.3, "sleep": 0.7},
            "web surfing": {"research": 0.1, "reading": 0.2, "web surfing": 0.2, "sleep": 0.5},
            "tutoring": {"research": 0.6, "tutoring": 0.4},
            "sleep": {"sleep": 1},
        }
    )


def tv_ratings() -> MarkovChain:
    """The channel that a viewer watches, year by year.

    >>> tv_ratings().stationary().round(6).to_dict()
    {'MBC': 0.4, 'KBS': 0.6}
    """
    return MarkovChain([[0.7, 0.3], [0.2, 0.8]], ["MBC", "KBS"])


def cola() -> MarkovChain:
    """The cola that a customer buys, week by week.

    >>> cola().stationary().round(6).to_dict()
    {'Coke': 0.6, 'Pepsi': 0.4}
    """
    return MarkovChain([[0.8, 0.2], [0.3, 0.7]], ["Coke", "Pepsi"])


def student() -> MarkovChain:
    """A student with three classes to get through, from David Silver's lectures at UCL.

    >>> student().simulate(2, "Pass")
    ['Pass', 'Sleep', 'Sleep']
    """
    return MarkovChain(
        {
            "C1": {"C2": 0.5, "Facebook": 0.5},
            "C2": {"C3": 0.8, "Sleep": 0.2},
            "C3": {"Pass": 0.6, "Pub": 0.4},
            "Facebook": {"Facebook": 0.9, "C1": 0.1},
            "Pass": {"Sleep": 1},
            "Pub": {"C1": 0.2, "C2": 0.4, "C3": 0.4},
            "Sleep": {"Sleep": 1},
        }
    )
