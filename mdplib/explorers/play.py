"""The explorers of lessons 00 and 13: take the actions yourself, and watch the optimal agent."""

from functools import cached_property
from typing import Any

import ipywidgets
import numpy as np

from ..draw.amounts import amount, payment
from ..draw.grids import MOVES
from ..draw.palette import MUTED
from ..draw.picture import Picture, above, beside, caption
from ..draw.processes import draw_mdp
from ..draw.svg import short
from ..errors import ModelError
from ..models.checks import start_vector, whole_number
from ..models.maps import Mapped
from ..models.mdp import MDP
from ..numerics.arrays import Ints
from ..numerics.sampling import draw_states
from ..worlds.chase import MazeChase
from .base import Explorer
from .controls import button, menu
from .showing import first_state

_MOST_BUTTONS = 6
_PANEL = 300


class PlayExplorer(Explorer):
    def __init__(self, mdp: MDP, start: Any = None, seed: int = 0) -> None:
        self._mdp, self._rng = mdp, np.random.default_rng(whole_number(seed, "seed"))
        start = mdp._start if start is None else start
        self._first = start_vector(
            mdp._index[first_state(mdp)] if start is None else start, mdp._index
        )
        self._scores: list[str] = []
        self._restart()
        self.choice, self.go = menu("Action", mdp.actions), button("Take it")
        few = len(mdp.actions) <= _MOST_BUTTONS
        self.buttons = [button(short(action)) for action in mdp.actions] if few else []
        self.again, self.hint = button("Start again"), button("One optimal move")
        self.watch = ipywidgets.Play(max=10**6, interval=600, show_repeat=False)
        yours = self.buttons or [self.choice, self.go]
        theirs = [self.hint, "or watch the agent play:", self.watch]
        super().__init__([*yours, self.again, *self._switches()], theirs)
        self.screen.steerable = mdp.actions == list(MOVES)

    def picked(self, *positions: int) -> None:
        self.moved(self.buttons[positions[0]])

    def moved(self, control: ipywidgets.Widget) -> None:
        if control in (self.choice, *self._switches()) or (
            control is self.watch and not self.watch.value
        ):
            return
        if control is self.again or self._over:
            self._restart()
        elif control in (self.hint, self.watch):
            self._let_the_agent_move()
        else:
            self._take(self.buttons.index(control) if self.buttons else self.choice.value, "you")

    def draw(self) -> Picture:
        mdp, moves = self._mdp, len(self._path) - 1
        score = f"Score {amount(round(self._score, 9))}, after {moves:,} move{'s' * (moves != 1)}"
        panel = [caption(score, _PANEL, bold=True), caption(self._news, _PANEL)]
        if self._scores:
            panel.append(
                caption("Finished games\n" + "\n".join(self._scores[-5:]), _PANEL, fill=MUTED)
            )
        if (board := self._board()) is not None:
            return beside(board, above(*panel))
        model = mdp._outcomes, mdp._index, mdp._names.actions, mdp.gamma
        return above(beside(above(*panel[:2]), *panel[2:]), draw_mdp(*model, token=self._path[-1]))

    def _board(self) -> Picture | None:
        mdp = self._mdp
        if not isinstance(mdp, Mapped):
            return None
        return mdp._draw(None, None, path=list(map(mdp._cell, mdp._index[self._path])))

    def _switches(self) -> list[ipywidgets.Widget]:
        return []

    def _here(self) -> str:
        return short(self._mdp._index[self._path[-1]])

    @cached_property
    def _optimal(self) -> Ints:
        return self._mdp.solve()._policy

    def _restart(self) -> None:
        self._path = [int(draw_states(self._first, 1, self._rng)[0])]
        self._score, self._players = 0.0, set[str]()
        self._over = bool(self._mdp._outcomes.terminal[self._path[0]])
        self._news = f"You are in {self._here()}. Choose an action."

    def _let_the_agent_move(self) -> None:
        try:
            self._take(int(self._optimal[self._path[-1]]), "the agent")
        except ModelError as error:
            self._news, self.watch.playing = str(error), False

    def _take(self, action: int, player: str) -> None:
        mdp, outcomes, here = self._mdp, self._mdp._outcomes, self._path[-1]
        name, pair = short(mdp.actions[action]), here * outcomes.shape[1] + action
        if not outcomes.available[here, action]:
            options = ", ".join(map(short, mdp.actions_in(mdp._index[here])))
            self._news = f"{name} is not available in {self._here()}. Try: {options}."
            return
        first, end = outcomes.starts[pair : pair + 2]
        happened = first + draw_states(outcomes.probability[first:end], 1, self._rng)[0]
        reward, self._over = outcomes.reward[happened], bool(outcomes.ends[happened])
        self._path.append(int(outcomes.target[happened]))
        self._score += reward
        self._players.add(player)
        self._news = f"Action: {name}\nReward: {payment(reward)}\nNow in: {self._here()}"
        if self._over:
            self._news += "\nThe game is over. Any button starts another."
            self._scores.append(
                f"{' and '.join(sorted(self._players, key=len))}: {amount(round(self._score, 9))}"
            )
            self.watch.playing = False


class ChaseExplorer(PlayExplorer):
    def __init__(self, game: MazeChase, start: Any = None, seed: int = 0) -> None:
        self._game, self.light = game, menu("You see", ["everything", "only what is beside you"])
        super().__init__(game, start, seed)

    def _board(self) -> Picture:
        board, dark = self._game._index[self._path[-1]], self.light.value and not self._over
        return self._game.draw_state(board, bool(dark))

    def _switches(self) -> list[ipywidgets.Widget]:
        return [self.light]

    def _here(self) -> str:
        return str(self._game._index[self._path[-1]].you)
