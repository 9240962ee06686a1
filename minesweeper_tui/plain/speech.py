"""The board and its odds in words, for someone who hears them: no glyphs, and runs summed up."""

from collections.abc import Sequence
from itertools import groupby, islice

from minesweeper_tui.engine.game import Change, Game
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import (
    BLANK,
    COVERED,
    EXPLODED,
    FLAGGED,
    NUMBERS,
    UNFLAGGED,
    UNREVEALED,
    Position,
)
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.hints import chance
from minesweeper_tui.wording.pages import by_count, capital

_STATES = {COVERED: "covered", FLAGGED: "flagged", BLANK: "blank", EXPLODED: "a mine"}
_NAMED_CELLS = 4
"""A move that opens more cells than this is summed up."""
_RUNS_TO_A_LINE = 6
_LISTED_NUMBERS = 30
_LISTED_CELLS, _NAMED_RISKS = 8, 3


def size(game: Game) -> str:
    """A sentence that gives the board's size and its mines."""
    grid, mines = game.grid, count(game.mines, "mine")
    if grid.height == 1:
        return f"One row of {grid.width} cells, with {mines}."
    return f"{count(grid.width, 'column')} and {grid.height} rows, with {mines}."


def status(game: Game, ms: int) -> list[str]:
    """Sentences on where a game stands."""
    glyphs = game.position.glyphs
    flags, covered = glyphs.count(FLAGGED), sum(map(glyphs.count, UNFLAGGED))
    return [
        size(game),
        f"{_mines_left(game)} {count(flags, 'flag')}, and {count(covered, 'covered cell')}.",
        f"Time: {count(ms // 1000, 'second')}.",
    ]


def difference(before: Position, after: Position) -> Change:
    """What has changed from one position to another."""
    cells = [cell for cell in after.grid.cells() if before.glyphs[cell] != after.glyphs[cell]]
    opened = [cell for cell in cells if after.glyphs[cell] not in UNREVEALED]
    return Change(opened, [cell for cell in cells if cell not in opened])


def changed(game: Game, change: Change) -> str:
    """What a move, an undo or a redo has just done."""
    position, said = game.position, []
    if change.flagged:
        cell = change.flagged[0]
        verb = "Flagged" if position.glyphs[cell] == FLAGGED else "Took the flag off"
        said += [f"{verb} {names(game.grid, change.flagged)}.", _mines_left(game)]
    if change.opened:
        said.append(_opened(position, change.opened))
    return " ".join(said)


def _mines_left(game: Game) -> str:
    if game.mines_left < 0:
        return f"That is {count(-game.mines_left, 'flag')} more than there are mines."
    return f"{count(game.mines_left, 'mine')} left."


def _opened(position: Position, cells: Sequence[int]) -> str:
    """Words for the cells that a move opened, or that an undo covered again."""
    grid, glyphs = position.grid, position.glyphs
    few = len(cells) <= _NAMED_CELLS
    if glyphs[cells[0]] in UNREVEALED:
        if few:
            return capital(f"{names(grid, cells)} {by_count(cells, 'is', 'are')} covered again.")
        return f"{len(cells)} cells are covered again, {_extent(grid, cells)}."
    if mines := [cell for cell in cells if glyphs[cell] == EXPLODED]:
        return capital(f"{names(grid, mines)} {by_count(mines, 'is a mine', 'are mines')}.")
    if few:
        alike = groupby(sorted(cells), glyphs.__getitem__)
        runs = [(glyph, list(run)) for glyph, run in alike]
        return " ".join(
            capital(f"{names(grid, run)} {_shows(glyph, len(run))}.") for glyph, run in runs
        )
    numbers = sum(glyphs[cell] in NUMBERS for cell in cells)
    showing = f"{numbers or 'None'} of them {by_count(numbers, 'shows', 'show')} a number."
    return f"Opened {len(cells)} cells, {_extent(grid, cells)}. {showing}"


def _extent(grid: Grid, cells: Sequence[int]) -> str:
    """Words for the columns and rows within which the cells lie."""
    xs, ys = zip(*map(grid.xy, cells), strict=True)
    if grid.height == 1:
        return f"from cell {min(xs)} to cell {max(xs)}"
    return f"within {_span('column', min(xs), max(xs))} and {_span('row', min(ys), max(ys))}"


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun if first == last else noun + 's'} {_range(first, last)}"


def _range(first: int, last: int) -> str:
    if first == last:
        return str(first)
    return f"{first} {'and' if last == first + 1 else 'to'} {last}"


def look(position: Position, cell: int) -> list[str]:
    """Sentences on a cell, then on its neighbours: first those that can still be played."""
    grid = position.grid
    lines = [capital(f"{grid.name(cell)} {_shows(position.glyphs[cell], 1)}.")]
    for glyph in (COVERED, FLAGGED, BLANK):
        if cells := sorted(position.around(cell, bytes([glyph]))):
            neighbours = count(len(cells), f"{_STATES[glyph]} neighbour")
            if len(cells) == len(grid.neighbours(cell)) > 2:
                lines.append(f"All {len(cells)} neighbours are {_STATES[glyph]}.")
            else:
                lines.append(f"{neighbours}: {names(grid, cells)}.")
    if numbers := sorted(position.around(cell, NUMBERS)):
        each = listed([f"{grid.name(at)} {_shows(position.glyphs[at], 1)}" for at in numbers])
        lines.append(f"Next to it, {each}.")
    return lines


def row(position: Position, y: int) -> list[str]:
    """Sentences on a row, with each run of like cells summed up."""
    noun = "cell" if position.height == 1 else "column"
    return _runs(f"Row {y}", noun, position.grid.rows(position.glyphs)[y - 1])


def column(position: Position, x: int) -> list[str]:
    """Sentences on a column, with each run of like cells summed up."""
    return _runs(f"Column {x}", "row", [row[x - 1] for row in position.grid.rows(position.glyphs)])


def _runs(title: str, noun: str, glyphs: Sequence[int]) -> list[str]:
    runs: list[str] = []
    first = 1
    for glyph, run in groupby(glyphs):
        length = len(list(run))
        last = first + length - 1
        # The noun is said once a line, which is enough to tell places from numbers.
        place = _range(first, last) if len(runs) % _RUNS_TO_A_LINE else _span(noun, first, last)
        runs.append(f"{place} {_shows(glyph, length)}")
        first = last + 1
    starts = range(0, len(runs), _RUNS_TO_A_LINE)
    return [f"{title}: {'; '.join(runs[at : at + _RUNS_TO_A_LINE])}." for at in starts]


def unfinished_numbers(position: Position, first: int) -> list[str]:
    """A sentence for each number with a covered neighbour, in reading order from a cell on."""
    grid, glyphs = position.grid, position.glyphs
    numbers = (cell for cell in grid.cells() if cell >= first and glyphs[cell] in NUMBERS)
    unfinished = (cell for cell in numbers if position.around(cell, b"#"))
    lines = [_needs(position, cell) for cell in islice(unfinished, _LISTED_NUMBERS)]
    if (following := next(unfinished, None)) is not None:
        x, y = grid.xy(following)
        lines.append(f"For more, type numbers {x} {y}.")
    from_there = "" if first == grid.cell(1, 1) else f" from {grid.name(first)} on"
    return lines or [f"No number{from_there} has a covered neighbour."]


def _needs(position: Position, cell: int) -> str:
    number = position.number(cell) or 0
    needed = number - len(position.around(cell, b"F"))
    subject = f"The {number} at {position.grid.name(cell)}"
    if needed < 0:
        return f"{subject} has {count(-needed, 'flag')} too many."
    mines = count(needed, "mine") if needed else "no more mines"
    covered = count(len(position.around(cell, b"#")), "covered cell")
    return f"{subject} needs {mines} among {covered}."


def names(grid: Grid, cells: Sequence[int]) -> str:
    """The cells' names, as a list in words."""
    if grid.height == 1 and len(cells) > 1:
        return f"cells {listed([str(grid.xy(cell)[0]) for cell in cells])}"
    return listed([grid.name(cell) for cell in cells])


def _shows(glyph: int, cells: int) -> str:
    """The verb and state for so many cells with this glyph, such as "are covered"."""
    if glyph in NUMBERS:
        return f"{by_count(cells, 'shows', 'show')} {chr(glyph)}"
    return f"{by_count(cells, 'is', 'are')} {_STATES[glyph]}"


def odds(position: Position, analysis: Analysis, *, fair: bool) -> list[str]:
    """Sentences on the odds: what is certain, then the lowest risks."""
    grid, glyphs = position.grid, position.glyphs
    certain = {
        "Safe": [cell for cell in analysis.safe if glyphs[cell] != FLAGGED],
        "Flagged, but safe": [cell for cell in analysis.safe if glyphs[cell] == FLAGGED],
        "Mines with no flag yet": [cell for cell in analysis.mines if glyphs[cell] != FLAGGED],
    }
    lines = [f"{name}: {_first_names(grid, cells)}." for name, cells in certain.items() if cells]
    if not analysis.safe:
        lines.insert(0, "No cell is sure to be safe." if analysis.exact else "No safe cell found.")
        if fair:
            lines.insert(1, "On this deal, any guess that could be safe is safe.")
    return lines + _risks(analysis)


def _risks(analysis: Analysis) -> list[str]:
    """A sentence for each of the lowest risks, and one for the cells far from any number."""

    def figure(cell: int) -> str:
        return chance(analysis.frontier[cell], analysis.exact)

    doubtful = [cell for cell in analysis.frontier if analysis.risk(cell) not in (0, 1)]
    doubtful.sort(key=analysis.frontier.__getitem__)
    lines = [
        capital(f"{risk} chance of a mine: {_first_names(analysis.grid, sorted(cells))}.")
        for risk, cells in islice(groupby(doubtful, figure), _NAMED_RISKS)
    ]
    if len(set(map(figure, doubtful))) > _NAMED_RISKS:
        lines.append("The other doubtful cells next to numbers are riskier.")
    if analysis.known.interior():
        risk = chance(analysis.interior_risk, analysis.exact)
        lines.append(capital(f"{risk} chance of a mine: each cell that touches no number."))
    return lines


def _first_names(grid: Grid, cells: list[int]) -> str:
    """The names of the first few cells, and a count of the rest."""
    return listed(list(map(grid.name, cells[:_LISTED_CELLS])), more=len(cells) - _LISTED_CELLS)
