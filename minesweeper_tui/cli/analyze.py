"""`minesweeper analyze`: the safe cells of a position, and why."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from textwrap import fill

from minesweeper_tui.cli.sources import about, read_file, read_source, typed_lines
from minesweeper_tui.coach.hints import hint
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, Position
from minesweeper_tui.formats import positions
from minesweeper_tui.formats.contents import NO_TOTAL
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.formats.text import decode
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.any_total import certain_cells
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.guess.choice import best_move
from minesweeper_tui.wording.arguments import step_pages
from minesweeper_tui.wording.game import percent
from minesweeper_tui.wording.hints import hint_pages
from minesweeper_tui.wording.pages import Voice, text_of

_EXPLAINED_CELLS = 12
_LISTED_CELLS = 200
_NO_ODDS = (
    "The mine total is not given, so these are the cells that are certain under every total. "
    "For the odds and the reasons, give --mines N."
)


def run(arguments: Namespace) -> int:
    source = arguments.file
    if arguments.stream:
        with about(source):
            _stream(typed_lines() if source == "-" else decode(read_file(source)).split("\n"))
        return 0
    contents = read_source(source, arguments.mines)
    with about(source):
        position = contents.position or contents.visible()
        if arguments.mines is not None:
            grid = position.grid
            position = Position(grid, grid.check_mines(arguments.mines), position.glyphs)
        if position.mines == NO_TOTAL:
            lines = _without_total(position, as_json=arguments.json)
        elif arguments.json:
            lines = [json.dumps(_as_json(analyze(position)))]
        else:
            lines = list(_report(position, analyze(position)))
    print("\n".join(lines))
    return 0


def _without_total(position: Position, *, as_json: bool) -> list[str]:
    """The cells that are certain under every total. Odds need the total."""
    safe, mines, exact = certain_cells(position)
    if not as_json:
        limit = [] if exact else ["The position is too large to count: more may be certain."]
        return [*_certain(position, safe, mines), *limit, "", _wrapped(_NO_ODDS)]
    xy = position.grid.xy
    answer = {
        "safe": list(map(xy, safe)),
        "mines": list(map(xy, mines)),
        "best": xy(safe[0]) if safe else None,
        "probabilities": None,
        "exact": exact,
    }
    return [json.dumps(answer)]


def _stream(lines: Iterable[str]) -> None:
    for read in positions.stream(lines):
        try:
            answer = _as_json(analyze(read()))
        except InputError as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), flush=True)


def _as_json(analysis: Analysis) -> dict[str, object]:
    grid, best = analysis.grid, best_move(analysis)
    risks = list(map(analysis.risk, grid.cells()))
    return {
        "safe": list(map(grid.xy, analysis.safe)),
        "mines": list(map(grid.xy, analysis.mines)),
        "best": None if best is None else grid.xy(best),
        "probabilities": [risks[at : at + grid.width] for at in range(0, grid.area, grid.width)],
        "exact": analysis.exact,
    }


def _certain(position: Position, safe: list[int], mines: list[int]) -> Iterator[str]:
    grid = position.grid
    glyphs = bytearray(position.glyphs)
    for cell in safe:
        glyphs[cell] = ord("x" if glyphs[cell] == FLAGGED else "+")
    for cell in mines:
        glyphs[cell] = ord("*") if glyphs[cell] in UNFLAGGED else FLAGGED
    yield table([row.decode() for row in grid.rows(bytes(glyphs))])
    yield "\n+ safe   * mine   x wrong flag   F flag   # not certain\n"
    for name, cells in (("Safe", safe), ("Mines", mines)):
        names = ", ".join(map(grid.name, cells[:_LISTED_CELLS])) or "none"
        yield _wrapped(f"{name} ({len(cells)}): {names}{', ...' if cells[_LISTED_CELLS:] else ''}")


def _report(position: Position, analysis: Analysis) -> Iterator[str]:
    yield from _certain(position, analysis.safe, analysis.mines)
    if not analysis.exact:
        yield "The position is too large to count: risks are estimates, and more may be certain."
    yield ""
    yield from map(_wrapped, _reasons(position, analysis))


def _reasons(position: Position, analysis: Analysis) -> Iterator[str]:
    if not analysis.safe:
        found = hint(position, position.grid.centre)
        yield from (text_of([page]) for page in hint_pages(Voice(position, spoken=True), found))
        lowest = sorted((risk, cell) for cell, risk in analysis.frontier.items())[:5]
        if risks := [f"{position.grid.name(cell)} {percent(risk, 1)}" for risk, cell in lowest]:
            yield f"Lowest risks beside a clue: {', '.join(risks)}."
        return
    unexplained, said = set(analysis.safe), set[Step]()
    for _ in range(_EXPLAINED_CELLS):
        if not unexplained:
            return
        for step in explain(position, analysis.mines, unexplained, analysis.safe[0]):
            unexplained.difference_update(step.safe)
            if step not in said:
                said.add(step)
                yield text_of(step_pages(Voice(position, spoken=True), step))
    if unexplained:
        yield f"{len(unexplained)} more safe cells are not explained here."


def _wrapped(text: str) -> str:
    return fill(text, 80, subsequent_indent="  ")
