"""The course's named grids."""

from ..models.grid import GridWorld, gridworld


def trap_grid(gamma: float = 0.9, slip: float = 0) -> GridWorld:
    """Four by four, with a goal in the far corner and a trap beside the start.

    >>> float(trap_grid(gamma=1).solve().values[0, 0].round(6))
    9.5
    """
    return gridworld(
        ["S...", ".X..", "....", "...G"], gamma, step=-0.1, goal=10, trap=-10, slip=slip
    )


def four_by_three(gamma: float = 1) -> GridWorld:
    """Russell and Norvig's slippery world. Every move pays −0.04, the last included.

    >>> float(four_by_three().solve().values[2, 0].round(3))
    0.705
    """
    return gridworld(["...G", ".#.X", "S..."], gamma, step=-0.04, goal=0.96, trap=-1.04, slip=0.2)


def two_corners(gamma: float = 1) -> GridWorld:
    """Sutton and Barto's example 4.1. Every move pays −1, until either of two corners.

    >>> float(two_corners().solve().values[0, 3].round(6))
    -3.0
    """
    return gridworld(["G...", "....", "....", "...G"], gamma, step=-1, goal=-1)
