"""`minesweeper replay`: watch a game again, or print its review."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from textwrap import fill

from minesweeper_tui.cli.launch import NoScreen, launch
from minesweeper_tui.cli.sources import about, names_a_game, read_source, stored_game
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine
from minesweeper_tui.coach.review import Kind, Pause, Reveal, Review, review
from minesweeper_tui.deal.grades import grade
from minesweeper_tui.deal.options import Grade
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.records.rules import same_name
from minesweeper_tui.ui.screens.replay import watch_again
from minesweeper_tui.wording.game import figures
from minesweeper_tui.wording.pages import Page, text_of
from minesweeper_tui.wording.verdicts import pause_pages, reveal_pages, summary


def replay(arguments: Namespace) -> int:
    source = arguments.game
    if names_a_game(source):
        session = stored_game(source, Assist.HINT)  # to review a game counts as taking a hint
    else:
        contents = read_source(source, needs_layout=True)
        if not contents.moves and not arguments.json:  # a bare board has a 3BV to print
            with about(source):
                raise InputError("it holds a board but no moves to replay; --board plays it")
        session = contents.session()
        session.grade = _grade(session)
        session.mine = not session.player  # `--json` does not open the store to ask whose it is
        if session.player and not arguments.json:
            with opened_store() as store:
                session.mine = same_name(session.player, store.name)
    if sys.stdout.isatty() and not (arguments.json or arguments.plain):
        with suppress(NoScreen):
            return launch(arguments, partial(watch_again, session=session))
    found = review(session, ProgressLine("Reviewing").report)
    if arguments.json:
        print(json.dumps(_as_json(session, found) | {"player": session.player or None}))
    else:
        print(_as_text(session, found))
    return 0


def _grade(session: Session) -> Grade | None:
    layout = session.shared_layout()
    return grade(layout, layout.start) if layout else None


def _titled(pages: list[Page]) -> str:
    return f"{pages[0].title}. {text_of(pages)}" if pages[0].title else text_of(pages)


def _as_text(session: Session, found: Review) -> str:
    """The review for a person: the result, then each guess and pause worth a look."""
    result, log = session.current_result(), session.game.log
    lines = [f"{session.options.level.size}, {result.outcome}", figures(result), summary(found)]
    for index in found.moments:
        place = f"Move {index + 1}, {log[index].ms / 1000:.2f} s."
        if pause := found.pauses.get(index):
            lines += _entry(place, pause_pages(pause, spoken=True, mine=session.mine))
        if (reveal := found.reveals.get(index)) and reveal.guess:
            pages = reveal_pages(reveal, spoken=True, mine=session.mine)
            # A game can have dozens of guesses, so the safe move is named without its proof.
            lines += _entry(place, pages if reveal.guess.why else pages[:1])
    return "\n".join(lines)


def _entry(place: str, pages: list[Page]) -> list[str]:
    """A heading, and under it a paragraph for each page."""
    texts = [
        fill(text_of([page]), 80, initial_indent="  ", subsequent_indent="  ") for page in pages
    ]
    return ["", f"{place} {pages[0].title}.", *texts]


def _as_json(session: Session, found: Review) -> dict[str, object]:
    """The figures and the review of a game, as `--json` prints them."""
    result, grid, log = session.current_result(), session.grid, session.game.log
    found_grade = _grade(session)

    def place(index: int) -> dict[str, object]:
        action, cell, ms, _ = log[index]
        return {"move": index + 1, "seconds": ms / 1000, "action": action, "cell": grid.xy(cell)}

    def judged(reveal: Reveal) -> dict[str, object]:
        fields: dict[str, object] = {
            "kind": reveal.kind,
            "text": _titled(reveal_pages(reveal, spoken=True, mine=session.mine)),
        }
        if guess := reveal.guess:
            best = None if guess.best is None else grid.xy(guess.best)
            fields |= {"risk": guess.risk, "best": best, "best_risk": guess.best_risk}
        return fields

    def paused(pause: Pause) -> dict[str, object]:
        pages = pause_pages(pause, spoken=True, mine=session.mine)
        return {"pause_seconds": pause.ms / 1000, "text": _titled(pages)}

    return {
        "width": grid.width,
        "height": grid.height,
        "mines": session.game.mines,
        "outcome": result.outcome,
        "seconds": result.ms / 1000,
        **result.measures._asdict(),
        "solved_bbbv": result.solved_bbbv,
        "clicks": result.clicks,
        "bbbv_per_second": result.bbbv_per_second,
        "efficiency": result.efficiency,
        "grade": found_grade and found_grade.difficulty,
        "needs_count": found_grade and found_grade.counts,
        "assisted": bool(session.assists),
        "review": {
            "proved": found.kinds[Kind.PROVED],
            "forced_guesses": found.kinds[Kind.FORCED],
            "needless_guesses": found.kinds[Kind.NEEDLESS],
            "reveals": [place(at) | judged(each) for at, each in found.reveals.items()],
            "pauses": [place(at) | paused(each) for at, each in found.pauses.items()],
        },
    }
