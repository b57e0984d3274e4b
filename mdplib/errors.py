"""What mdplib raises and warns with."""

from .markup import note


class ModelError(ValueError):
    """A model is not valid, or a question has no answer for it. The message says what to do."""

    def _repr_html_(self) -> str:
        # Lessons `display` the errors that they provoke; `print` would break lines mid-word.
        return note(f"{type(self).__name__}:", [str(self)], "#d55e00")


class AccuracyError(ModelError):
    """The answer exists, but no method here can compute it to an accuracy worth trusting."""


class RoundingNotice(UserWarning):
    """Probabilities summed to nearly 1, and were rescaled to sum to 1."""
