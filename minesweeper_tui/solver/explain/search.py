"""The simplest proof that some cell is safe, with proofs of the mines that it rests on."""

from collections.abc import Collection, Iterable

from minesweeper_tui.engine.position import EXPLODED, FLAGGED, UNREVEALED, Position
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.budget import PROOF_AREA, PROOF_RADIUS
from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.explain.deductions import pairs, singles, smallest_sets
from minesweeper_tui.solver.explain.mine_count import by_counter
from minesweeper_tui.solver.explain.reasons import Deep, Reason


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
    """Proves mines from the clues in a window, until they show a target to be safe."""

    def __init__(
        self, position: Position, analysis: Analysis, targets: Collection[int], near: int
    ) -> None:
        self.position, self.analysis, self.grid = position, analysis, position.grid
        self.near = self.grid.xy(near)
        anchor = min(targets, key=self._distance)
        x, y = self.grid.xy(anchor)
        reach = PROOF_RADIUS if self.grid.area > PROOF_AREA else PROOF_AREA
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
        while True:
            clues = self._clues()
            for found in (singles(clues), pairs(clues, self.grid)):
                reasons = list(map(self._with_given, found))
                if useful := [each for each in reasons if self.wanted.intersection(each.safe)]:
                    return self._chain(self._nearest(useful))
                if self._learn(reasons):
                    break
            else:
                return self._chain(self._hard(clues))

    def prove(self, mine: int) -> Reason | None:
        while mine not in self.proofs:
            clues = self._clues()
            found = singles(clues), pairs(clues, self.grid)
            if not any(self._learn(map(self._with_given, reasons)) for reasons in found):
                break
        return self.proofs.get(mine)

    def _hard(self, clues: list[Clue]) -> Reason:
        if found := list(smallest_sets(clues, self.targets)):
            return self._with_given(self._nearest(found))
        target, analysis = self.targets[0], self.analysis
        by_clues = any(target in each.safe() for each in analysis.counted)
        if by_clues or not analysis.exact or self.grid.area > PROOF_AREA:
            touching = tuple(clue for clue in clues if target in clue[2])
            return Reason(Deep(), touching, safe=(target,))
        glyphs = self.position.glyphs
        covered = [cell for cell in self.grid.cells() if glyphs[cell] in UNREVEALED + b"M"]
        given = tuple(filter(self._is_mine, covered))
        unknown = [cell for cell in covered if not self._is_mine(cell)]
        reason = by_counter(clues, unknown, self.position.mines - len(given), target)
        return reason._replace(given=given)

    def _is_mine(self, cell: int) -> bool:
        glyph = self.position.glyphs[cell]
        proved_flag = glyph == FLAGGED and self.analysis.risk(cell) == 1
        return proved_flag or glyph == EXPLODED or cell in self.proofs

    def _clues(self) -> list[Clue]:
        mines = set(filter(self._is_mine, {c for cells in self.touched.values() for c in cells}))
        clues = []
        for at, cells in self.touched.items():
            if unknown := tuple([cell for cell in cells if cell not in mines]):
                need = (self.position.number(at) or 0) - len(cells) + len(unknown)
                clues.append((at, need, unknown))
        return clues

    def _with_given(self, reason: Reason) -> Reason:
        given = {c for at, _, cells in reason.clues for c in self.touched[at] if c not in cells}
        return reason._replace(given=tuple(sorted(given)))

    def _learn(self, reasons: Iterable[Reason]) -> bool:
        before = len(self.proofs)
        ordered = sorted(reasons, key=lambda r: (len(self.proofs.keys() & r.given), -len(r.mines)))
        for reason in ordered:
            for mine in reason.mines:
                self.proofs.setdefault(mine, reason)
        return len(self.proofs) > before

    def _nearest(self, reasons: Iterable[Reason]) -> Reason:
        """The reason with the fewest steps, and of those the nearest."""

        def effort(reason: Reason) -> tuple[int, tuple[int, int]]:
            nearest = min(map(self._rank, self.wanted.intersection(reason.safe)))
            return len(self._chain(reason)), nearest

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
        safe = sorted(last.safe, key=lambda cell: (cell not in self.wanted, self._rank(cell)))
        return [*earlier.values(), last._replace(safe=tuple(safe))]

    def _distance(self, cell: int) -> int:
        y, x = divmod(cell, self.grid.stride)
        return abs(x - self.near[0]) + abs(y - self.near[1])

    def _rank(self, cell: int) -> tuple[int, int]:
        return self._distance(cell), cell
