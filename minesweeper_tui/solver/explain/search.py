"""The simplest proof that some cell is safe, with proofs of the mines that it rests on."""

from collections.abc import Collection, Iterable

from minesweeper_tui.engine.position import EXPLODED, FLAGGED, UNREVEALED, Position
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.explain.deductions import pairs, singles, smallest_sets
from minesweeper_tui.solver.explain.mine_count import by_counter
from minesweeper_tui.solver.explain.reasons import Deep, Reason

_WHOLE_BOARD = 2500
_RADIUS = 20
"""On a larger board, only clues this near to the nearest safe cell are searched."""


def explain(
    position: Position, analysis: Analysis, targets: Collection[int], near: int
) -> list[Reason]:
    """Reasons in order: mines that are not flagged yet, and last one that shows a target safe.

    The targets must be safe. A flag counts as a mine only where the analysis has proved one.
    """
    return _Search(position, analysis, targets, near).run()


def explain_mine(position: Position, analysis: Analysis, mine: int) -> Reason | None:
    """Why a cell is a mine, if single clues and pairs show it."""
    return _Search(position, analysis, [mine], mine).prove(mine)


class _Search:
    def __init__(
        self, position: Position, analysis: Analysis, targets: Collection[int], near: int
    ) -> None:
        self.position, self.analysis, self.grid = position, analysis, position.grid
        self.near = self.grid.xy(near)
        anchor = min(targets, key=self._distance)
        x, y = self.grid.xy(anchor)
        reach = _RADIUS if self.grid.area > _WHOLE_BOARD else _WHOLE_BOARD
        xs = range(max(1, x - reach), min(self.grid.width, x + reach) + 1)
        ys = range(max(1, y - reach), min(self.grid.height, y + reach) + 1)
        window = [y * self.grid.stride + x for y in ys for x in xs]
        self.targets = sorted(set(targets).intersection(window), key=self._rank)
        self.wanted = set(self.targets)
        self.touched = {
            at: cells
            for at in window
            if position.number(at) is not None and (cells := position.around(at, UNREVEALED + b"M"))
        }
        self.proofs: dict[int, Reason] = {}
        """For each unflagged mine found so far, why it is one."""

    def run(self) -> list[Reason]:
        wanted = self.wanted
        while True:
            clues = self._clues()
            for found in (singles(clues), pairs(clues, self.grid)):
                reasons = list(map(self._with_given, found))
                if useful := [reason for reason in reasons if wanted.intersection(reason.safe)]:
                    return self._chain(self._nearest(useful, wanted))
                if self._learn(reasons):
                    break
            else:
                return self._chain(self._hard(clues, wanted))

    def prove(self, mine: int) -> Reason | None:
        while mine not in self.proofs:
            clues = self._clues()
            found = singles(clues), pairs(clues, self.grid)
            if not any(self._learn(map(self._with_given, reasons)) for reasons in found):
                break
        return self.proofs.get(mine)

    def _hard(self, clues: list[Clue], wanted: set[int]) -> Reason:
        if found := list(smallest_sets(clues, self.targets)):
            return self._with_given(self._nearest(found, wanted))
        target, analysis = self.targets[0], self.analysis
        by_clues = any(target in census.certain()[0] for census in analysis.counted)
        if by_clues or not analysis.exact or self.grid.area > _WHOLE_BOARD:
            return self._deep(clues, target)
        glyphs = self.position.glyphs
        covered = [cell for cell in self.grid.cells() if glyphs[cell] in UNREVEALED + b"M"]
        given = tuple(filter(self._is_mine, covered))
        unknown = [cell for cell in covered if not self._is_mine(cell)]
        reason = by_counter(clues, unknown, self.position.mines - len(given), target)
        return reason._replace(given=given)

    def _deep(self, clues: list[Clue], target: int) -> Reason:
        return Reason(Deep(), tuple(clue for clue in clues if target in clue[2]), safe=(target,))

    def _is_mine(self, cell: int) -> bool:
        glyph = self.position.glyphs[cell]
        proved_flag = glyph == FLAGGED and self.analysis.risk(cell) == 1
        return proved_flag or glyph == EXPLODED or cell in self.proofs

    def _clues(self) -> list[Clue]:
        mines = set(filter(self._is_mine, {c for cells in self.touched.values() for c in cells}))
        clues = []
        for at, cells in self.touched.items():
            if unknown := tuple([cell for cell in cells if cell not in mines]):
                clues.append(
                    (at, (self.position.number(at) or 0) - len(cells) + len(unknown), unknown)
                )
        return clues

    def _with_given(self, reason: Reason) -> Reason:
        given = {c for at, _, cells in reason.clues for c in self.touched[at] if c not in cells}
        return reason._replace(given=tuple(sorted(given)))

    def _learn(self, reasons: Iterable[Reason]) -> bool:
        before = len(self.proofs)
        for reason in sorted(
            reasons, key=lambda r: (len(self.proofs.keys() & r.given), -len(r.mines))
        ):
            for mine in reason.mines:
                self.proofs.setdefault(mine, reason)
        return len(self.proofs) > before

    def _nearest(self, reasons: Iterable[Reason], wanted: set[int]) -> Reason:
        """The reason with the fewest steps, and of those the nearest."""

        def effort(reason: Reason) -> tuple[int, tuple[int, int]]:
            return len(self._chain(reason)), min(map(self._rank, wanted.intersection(reason.safe)))

        return min(reasons, key=effort)

    def _chain(self, last: Reason) -> list[Reason]:
        needed, pending = set(), list(last.given)
        while pending:
            mine = pending.pop()
            if mine in self.proofs and mine not in needed:
                needed.add(mine)
                pending += self.proofs[mine].given
        # Proofs were found in an order in which each rests on earlier ones only.
        earlier = {id(reason): reason for mine, reason in self.proofs.items() if mine in needed}
        return [
            *earlier.values(),
            last._replace(safe=tuple(sorted(last.safe, key=self._targets_first))),
        ]

    def _targets_first(self, cell: int) -> tuple[bool, tuple[int, int]]:
        return cell not in self.wanted, self._rank(cell)

    def _distance(self, cell: int) -> int:
        y, x = divmod(cell, self.grid.stride)
        return abs(x - self.near[0]) + abs(y - self.near[1])

    def _rank(self, cell: int) -> tuple[int, int]:
        return self._distance(cell), cell
