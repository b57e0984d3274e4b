"""What mdplib raises and warns with."""

from .markup import note


class ModelError(ValueError):
    """A model is not valid, or a question has no answer for it. The message says what to do.

    >>> from mdplib import MarkovChain
    >>> try:
    ...     MarkovChain([[0.5, 0.2], [0, 1]])
    ... except ModelError:
    ...     print("a row does not sum to 1")
    a row does not sum to 1
    """

    def _repr_html_(self) -> str:
        # Lessons `display` the errors that they provoke; `print` would break lines mid-word.
        return note(f"{type(self).__name__}:", [str(self)], "#d55e00")


class AccuracyError(ModelError):
    """The answer exists, but no method here can compute it to an accuracy worth trusting.

    >>> from mdplib import worlds
    >>> try:
    ...     worlds.forest().solve(tolerance=1e-30)
    ... except AccuracyError:
    ...     print("floats are not that fine")
    floats are not that fine
    """


class RoundingNotice(UserWarning):
    """Probabilities summed to nearly 1, and were rescaled to sum to 1.

    >>> import warnings, mdplib
    >>> with warnings.catch_warnings(action="ignore", category=RoundingNotice):
    ...     mdplib.MarkovChain([[0.499, 0.499], [0, 1]]).to_numpy()[0].tolist()
    [0.5, 0.5]
    """
