"""What every model has: named states, a picture, and no way to be changed."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import ClassVar, NoReturn

import pandas as pd

from ..draw.picture import Picture
from ..numerics.arrays import Floats


class Model(ABC):
    _index: pd.Index
    _INSTEAD_OF_CHANGING: ClassVar[str]

    @property
    def states(self) -> list[Hashable]:
        """The names of the states, in order.

        >>> from mdplib import worlds
        >>> worlds.tv_ratings().states
        ['MBC', 'KBS']
        """
        return self._index.tolist()

    @abstractmethod
    def draw(self) -> Picture:
        """The picture that the model shows as the last line of a cell."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return self.draw()._repr_mimebundle_()

    def __len__(self) -> int:
        return len(self._index)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A model never changes. {self._INSTEAD_OF_CHANGING}")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def _by_state(self, values: Floats) -> pd.Series:
        return pd.Series(values, self._index.copy())
