"""What mdplib raises and warns with."""


class ModelError(ValueError):
    """A model is not valid, or a question has no answer for it. The message says what to do."""


class AccuracyError(ModelError):
    """The answer exists, but no method here can compute it to an accuracy worth trusting."""


class RoundingNotice(UserWarning):
    """Probabilities summed to nearly 1, and were rescaled to sum to 1."""
