"""`minesweeper analyze` and `study`: the safe cells of a position, and why."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from textwrap import fill

from minesweeper_tui.cli.arguments import refuse
from minesweeper_tui.cli.launch import NoScreen, launch
from minesweeper_tui.cli.sources import about, read_position, typed_lines
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.coach.hints import hint_from
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import FLAGGED, OUTSIDE, UNFLAGGED, Position
from minesweeper_tui.formats import own
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.formats.text import decode
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.explain.search import explain, explain_many
from minesweeper_tui.solver.guess.choice import best_move
from minesweeper_tui.solver.partial import Certain, Question, provable, sides_named
from minesweeper_tui.storage.folders import read_file
from minesweeper_tui.wording import study as words
from minesweeper_tui.wording.arguments import explained_steps, step_pages, topic
from minesweeper_tui.wording.game import percent
from minesweeper_tui.wording.hints import hint_pages
from minesweeper_tui.wording.pages import Voice, text_of

_Sure = Analysis | Certain
_EXPLAINED_CELLS = 12
_LISTED_CELLS = 200
_NO_ODDS = (
    "The mine total is not given, so these are the cells that are certain under every total. "
    "With --mines N, more may be certain, and a guess gets its odds."
)
_CUT = (
    "Anything may lie beyond a cut side, so no mine total is used and there are no odds. "
    "The cells just beyond it count as covered. "
    "If the rest of the board is finished, give the number on the mine counter as --left N: "
    "more may then be certain, and a guess gets its odds."
)
_NAME_THE_CUT = "name the cut sides with --cut all, or any of top,bottom,left,right"
_LEANS = (
    "This answer leans on the edges, which are taken for the edges of the board. "
    f"If this is only a piece of a board, {_NAME_THE_CUT}."
)
_ONLY_CUT = f"It is possible as a piece of a larger board: {_NAME_THE_CUT}"
_BY_EAR = "for the answers as text, or by ear, run: minesweeper analyze FILE --brief"
_TOTAL_UNUSED = "the mine total is not used, since any of the mines may lie beyond a cut side"


def analyze_position(arguments: Namespace) -> None:
    source, steps = arguments.file, arguments.explain
    if arguments.stream:
        refuse(arguments, "{} is for one position, so it does not go with --stream", "left")
        named = None if arguments.cut is None else sides_named(arguments.cut)
        with about(source):
            lines = typed_lines() if source == "-" else decode(read_file(source)).split("\n")
            _stream(lines, named, steps=steps)
        return
    asked, _ = read_position(source, arguments.total, arguments.cut, arguments.left)
    if asked.cut and (arguments.total or (arguments.json and asked.position.mines)):
        notify(_TOTAL_UNUSED)
    with about(source):
        form = _as_json if arguments.json else partial(_report, by_ear=arguments.brief)
        print(_answer(asked, form, steps=steps))


def _answer(asked: Question, form: Callable[..., Iterator[str]], *, steps: bool) -> str:
    """The answer in one form. A refusal names `--cut`, if that would make the position possible."""
    try:
        position = asked.posed()
        return "\n".join(form(asked, position, provable(position), steps=steps))
    except InputError as error:
        if asked.cut_would_help():
            raise InputError(f"{error}. {_ONLY_CUT}") from error
        raise


def _stream(lines: Iterable[str], named: tuple[str, ...] | None, *, steps: bool) -> None:
    """Print a line of JSON for each position as soon as it is read, or for its fault.

    The sides that `--cut` has `named` beat those of each position's own text.
    """
    if named:
        notify(_TOTAL_UNUSED)
    for read in own.stream(lines):
        try:
            position, cut = read()
            asked = Question(position, cut if named is None else named)
            answer = _answer(asked, _as_json, steps=steps)
        except InputError as error:
            answer = json.dumps({"error": str(error)})
        print(answer, flush=True)


def _as_json(asked: Question, position: Position, sure: _Sure, *, steps: bool) -> Iterator[str]:
    """The one line that `--json` prints."""
    grid, unused = position.grid, asked.unused(position) if asked.left else []
    best, rows = next(iter(sure.safe), None), None
    if isinstance(sure, Analysis):
        best = best if asked.doubts else best_move(sure)
        risks = [None if cell in asked.doubts else sure.risk(cell) for cell in grid.cells()]
        rows = [risks[at : at + grid.width] for at in range(0, grid.area, grid.width)]
    elif asked.leans_on_edge(sure):
        notify(_LEANS)
    if asked.left:
        notify(words.last_corner(asked.left, unused))
    answer: dict[str, object] = {
        "safe": list(map(grid.xy, sure.safe)),
        "mines": list(map(grid.xy, sure.mines)),
        "best": None if best is None else grid.xy(best),
        "probabilities": rows,
        "exact": sure.exact and not unused,
        "doubts": list(map(grid.xy, asked.doubts)),
    }
    if steps:
        answer["steps"] = [s._asdict() for s in explained_steps(position, sure.safe, sure.mines)]
    yield json.dumps(answer)


def _certain_lines(asked: Question, safe: list[int], mines: list[int]) -> Iterator[str]:
    """The board with its safe cells and mines marked, then a list of each."""
    grid, glyphs = asked.position.grid, bytearray(asked.position.glyphs)
    for cell in asked.doubts:
        glyphs[cell] = ord("?")
    for cell in safe:
        glyphs[cell] = ord("x" if glyphs[cell] == FLAGGED else "+")
    for cell in mines:
        glyphs[cell] = ord("*") if glyphs[cell] in UNFLAGGED else FLAGGED
    yield table([row.decode() for row in grid.rows(bytes(glyphs))])
    unclear = "   ? unclear in the picture" if asked.doubts else ""
    yield f"\n+ safe   * mine   x wrong flag   F flag   # not certain{unclear}\n"
    for name, cells in (("Safe", safe), ("Mines", mines)):
        new = [cell for cell in cells if glyphs[cell] != FLAGGED]
        names = [*map(grid.name, new[:_LISTED_CELLS]), *(["..."] if new[_LISTED_CELLS:] else [])]
        names += [f"{len(cells) - len(new)} with a flag"] if new != cells else []
        yield _wrapped(f"{name} ({len(cells)}): {', '.join(names) or 'none'}")


def _report(
    asked: Question, position: Position, sure: _Sure, *, steps: bool, by_ear: bool
) -> Iterator[str]:
    """The text for a position: what is certain, then why, or else the best guess.

    With no mine total, or on a cut position, that is what the numbers alone prove.
    """
    board, legend, *lists = _certain_lines(asked, sure.safe, sure.mines)
    yield from lists if by_ear else (board, legend, *lists)
    if any(position.glyphs[cell] == OUTSIDE for cell in asked.doubts):
        yield "The reasons leave out an unclear cell where other numbers show no mine in it."
    if not sure.exact:
        risks = "" if isinstance(sure, Certain) else "risks are estimates, and "
        yield f"The position is too large to count: {risks}more may be certain."
    if asked.doubts and not sure.safe:
        yield from ("", _wrapped(words.MEND_FIRST))
    elif isinstance(sure, Analysis) and not sure.safe:
        yield from ("", *map(_wrapped, _guess_advice(position, sure)))
    elif steps:
        yield from ("", *_steps(position, sure.safe, sure.mines))
    elif sure.safe or sure.mines:
        yield from ("", *map(_wrapped, _reasons(position, sure)))
    if asked.left:
        yield from ("", _wrapped(words.last_corner(asked.left, asked.unused(position))))
    if isinstance(sure, Certain):
        yield from ("", _wrapped(_CUT if asked.cut else _NO_ODDS))
        if asked.leans_on_edge(sure):
            yield _wrapped(_LEANS)


def _steps(position: Position, safe: list[int], mines: list[int]) -> Iterator[str]:
    """The numbered steps of reasoning that lead to one safe cell."""
    if not safe:
        yield "No safe cell was found, so there are no steps."
        return
    for number, step in enumerate(explain(position, mines, safe, safe[0]), 1):
        if number > 1:
            yield ""
        yield f"Step {number}: {topic(step)}"
        for page in step_pages(Voice(position, spoken=True), step):
            yield from (_wrapped(f"  {sentence}", indent=4) for sentence in page.sentences)


def _guess_advice(position: Position, analysis: Analysis) -> Iterator[str]:
    """The hint for a position with no safe cell, and its lowest risks."""
    found = hint_from(position, analysis, position.grid.centre)
    yield from (text_of([page]) for page in hint_pages(Voice(position, spoken=True), found))
    lowest = sorted((risk, cell) for cell, risk in analysis.frontier.items())[:5]
    if risks := [f"{position.grid.name(cell)} {percent(risk, 1)}" for risk, cell in lowest]:
        yield f"Lowest risks beside a number: {', '.join(risks)}."


def _reasons(position: Position, sure: _Sure) -> Iterator[str]:
    """A reason for each of the first safe cells, and a count of the rest.

    With no total there is no guess to advise, so the mines that are not flagged get reasons too.
    """
    goals = list(sure.safe)
    if isinstance(sure, Certain):
        goals += [cell for cell in sure.mines if position.glyphs[cell] != FLAGGED]
    unexplained = set(sure.safe)
    for step in explain_many(position, sure.mines, goals, _EXPLAINED_CELLS) if goals else ():
        unexplained.difference_update(step.safe)
        yield text_of(step_pages(Voice(position, spoken=True), step))
    if unexplained:
        yield f"Safe cells that are not explained here: {len(unexplained)}."


def _wrapped(text: str, indent: int = 2) -> str:
    return fill(text, 80, subsequent_indent=" " * indent)


def study(arguments: Namespace) -> int:
    # Loaded late, since `analyze` has no use for the screens.
    from minesweeper_tui.ui.screens.study import StudyScreen, open_study

    if arguments.plain:
        raise InputError(f"study needs the full screen; {_BY_EAR}")
    source, total, cut, left = arguments.source, arguments.total, arguments.cut, arguments.left
    if source is None and total is not None:
        raise InputError("--mines is the total of a position, so it needs a FILE")
    try:
        if source is None:
            sides = None if cut is None else sides_named(cut)
            return launch(arguments, partial(open_study, cut=sides, left=left))
        asked, notes = read_position(source, total, cut, left)
        return launch(arguments, lambda model: model.open(StudyScreen(asked, notes=notes)))
    except NoScreen as reason:
        raise InputError(f"{reason}, and study needs the full screen; {_BY_EAR}") from None
