"""The solver's reasons in words that a beginner can check on the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.explain.reasons import Contradiction, MineCount, Pair, Reason, Single
from minesweeper_tui.wording.game import count, listed

_NAMED_CELLS = 3
_NARRATION = 135
"""Longer chains are cut short, so that a reason fits three rows of 80 columns."""


class Remark(NamedTuple):
    """Something to say, and the cells to mark while it is said."""

    text: str
    clues: tuple[int, ...] = ()
    safe: tuple[int, ...] = ()
    mines: tuple[int, ...] = ()
    guess: int | None = None
    unnamed: bool = False
    """The text leaves some of its cells to the marks."""

    @property
    def cells(self) -> tuple[int, ...]:
        """All the marked cells, with the one to act on first."""
        guess = () if self.guess is None else (self.guess,)
        return (*guess, *self.safe, *self.mines, *self.clues)

    def spelled_out(self, grid: Grid) -> str:
        """For plain text, where nothing can be marked."""
        groups = ("Clues", self.clues), ("Mines", self.mines), ("Safe", self.safe)
        lists = (f" {name}: {', '.join(map(grid.name, cells))}." for name, cells in groups if cells)
        return self.text + "".join(lists) if self.unnamed else self.text


def remark_on(position: Position, reason: Reason, claim: str = "") -> Remark:
    """A reason as one sentence, which opens with `claim` in place of its own if there is one."""
    wording, clues = _Wording(position, reason), tuple(at for at, _, _ in reason.clues)
    text = (claim or wording.claim()) + wording.grounds()
    return Remark(text, clues, reason.safe, reason.mines, unnamed=wording.unnamed)


class _Wording:
    def __init__(self, position: Position, reason: Reason) -> None:
        self.position, self.reason = position, reason
        self.unnamed = False

    def grounds(self) -> str:
        match rule := self.reason.rule:
            case Single():
                return f": {self._single(self.reason.clues[0])}."
            case Pair():
                name = f", by the {rule.pattern} pattern" if rule.pattern else ""
                return f"{name}: {self._pair(*self.reason.clues)}."
            case Contradiction():
                return f": if it were a mine, {self._contradiction(rule)}."
            case MineCount():
                self.unnamed |= bool(rule.left) and (rule.bound, len(self.reason.clues)) != (
                    "all",
                    1,
                )
                return f", by the mine counter: {self._counter(rule)}."
        return ": no way of placing the mines that fits every clue puts one there."

    def claim(self) -> str:
        claims = [self._are(self.reason.mines, True), self._are(self.reason.safe, False)]
        return " and ".join(filter(None, claims)).capitalize()

    def _are(self, cells: Sequence[int], mines: bool) -> str:
        if not cells:
            return ""
        return f"{self._cells(cells)} {'is' if len(cells) == 1 else 'are'} {_state(cells, mines)}"

    def _cells(self, cells: Sequence[int]) -> str:
        names = [self.position.grid.name(cell) for cell in cells[:_NAMED_CELLS]]
        if len(cells) > _NAMED_CELLS:
            names[-1], self.unnamed = f"{len(cells) - _NAMED_CELLS + 1} more", True
        return listed(names)

    def _number(self, clue: Clue) -> int:
        return self.position.number(clue[0]) or 0

    def _the(self, clue: Clue) -> str:
        return f"the {self._number(clue) or '_'} at {self.position.grid.name(clue[0])}"

    def _need(self, clue: Clue) -> str:
        return count(clue[1], "mine" if clue[1] == self._number(clue) else "more mine")

    def _single(self, clue: Clue) -> str:
        number = self._number(clue)
        if not number:
            return f"{self._the(clue)} has no mine next to it"
        if not clue[1]:
            what = "mine" if number == 1 else f"{number} mines"
            where = f", at {self._cells(self.reason.given)}" if number <= _NAMED_CELLS else ""
            return f"{self._the(clue)} already has its {what}{where}"
        if clue[1] == number:
            return f"{self._the(clue)} touches no other covered cell"
        return f"{self._the(clue)} needs {self._need(clue)} and has no other cell left"

    def _pair(self, low: Clue, high: Clue) -> str:
        needs = f"{self._the(high)} needs {self._need(high)}"
        fills = f"which fills that {self._number(low)}"
        if not self.reason.mines:
            return f"{needs}, in cells that {self._the(low)} touches too, {fills}"
        more = "" if low[1] == self._number(low) else " more"
        shared = f"{needs}, but the cells it shares with {self._the(low)} can take only {low[1]}"
        shared += more
        return f"{shared}, {fills}" if self.reason.safe else shared

    def _contradiction(self, rule: Contradiction) -> str:
        clues = [*map(self._the, self.reason.clues)]
        if rule.forced is None:
            self.unnamed |= len(clues) > 4
            which = listed(clues) if len(clues) <= 4 else f"the {len(clues)} marked clues"
            return f"{which} could not all be met, wherever their other mines went"
        broken = f"{clues[-1]} could not be met"
        steps = [
            f"{self._the(clue)} would make {self._cells(cells)} {_state(cells, mines)}"
            for clue, cells, mines in rule.forced
        ]
        if sum(map(len, steps)) <= _NARRATION:
            return "; ".join([*steps, f"then {broken}"])
        chain = ", then ".join(self._the(clue) for clue, _, _ in rule.forced[:4])
        return f"that would settle {chain}{', and so on' if len(steps) > 4 else ''}, until {broken}"

    def _counter(self, rule: MineCount) -> str:
        if not rule.left:
            return "every mine is found"
        left = f"{count(rule.left, 'mine')} {'is' if rule.left == 1 else 'are'} left"
        parts, total, clues = _sum(rule.parts), sum(rule.parts) + rule.others, self.reason.clues
        if rule.bound == "all":
            need = f"the marked clues share no cell and need {parts}"
            if len(clues) == 1:
                need = f"{self._the(clues[0])} needs {parts}"
            return f"{left}, and {need}, so no other cell has one"
        suppose = f"{left}. If it were one of them, the marked clues"
        if rule.bound == "least":
            return f"{suppose} would need at least {parts} more: {total} in all, too many"
        if rule.bound == "most":
            others = f" and the other cells {rule.others - 1}" if rule.others > 1 else ""
            return f"{suppose} could take at most {parts} more{others}: {total} in all, too few"
        return f"{suppose} could not be met with exactly that many"


def _state(cells: Sequence[int], mines: bool) -> str:
    return ("a mine" if len(cells) == 1 else "mines") if mines else "safe"


def _sum(parts: Sequence[int]) -> str:
    parts = [part for part in parts if part]
    if not 1 < len(parts) <= 8:
        return str(sum(parts))
    return f"{' + '.join(map(str, parts))} = {sum(parts)}"
