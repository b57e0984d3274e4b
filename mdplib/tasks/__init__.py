"""The exercise sheets' tasks.

`givens` holds what a learner is handed: numbers, hints, and inputs to try functions on.
`key` holds the right answers and the known mistakes, and nothing in `givens` depends on it.
An answer travels from one side to the other as plain data: see `answers` and `judging`.
"""

from .sheet import open_sheet

__all__ = ["open_sheet"]
