"""What both modes say and show about rules and results."""

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING

from minesweeper_tui.deal.options import LEVELS, Deal, Difficulty, Grade
from minesweeper_tui.engine.game import Action, Game, Outcome, WinRule
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import FLAGGED, OUTSIDE, UNFLAGGED, Position
from minesweeper_tui.play.session import Assist, Result, Rival, Session

if TYPE_CHECKING:
    from minesweeper_tui.records.standings import Rank

BARS = "▁▂▃▄▅▆▇█"
TO_ASCII = str.maketrans(BARS + "✓━─│┌┐├┤└┘", "_.-:=+*#" + "x=-|..||''")
"""For terminals that cannot show blocks and lines."""
_COUNT_GLYPHS = bytes.maketrans(bytes(range(9)), b"_12345678")

WIN_RULES = {
    WinRule.EITHER: "Win by revealing every safe cell, or by flagging exactly the mines.",
    WinRule.CLEAR: "Win by revealing every safe cell.",
    WinRule.FLAGS: "Win by flagging exactly the mines: none missing, none extra.",
}

DIFFICULTIES = {
    None: "Any board that needs no guess.",
    Difficulty.EASY: "One number at a time is always enough.",
    Difficulty.MEDIUM: "Now and then you need two numbers together: a pattern.",
    Difficulty.HARD: "Once or twice you need three or more numbers together.",
    Difficulty.EVIL: "Again and again you need three or more numbers together.",
}

DEALS = {
    None: "You never have to guess. On a single row, a guess you must make is safe.",
    Deal.NO_GUESS: "The first reveal opens an area, and logic alone clears the rest.",
    Deal.FAIR: "When no cell is provably safe, any guess that could be safe is safe.",
    Deal.OPENING: "The first reveal opens an area. Later you may have to guess.",
    Deal.SAFE: "The first reveal is never a mine. Later you may have to guess.",
    Deal.RANDOM: "The mines are laid before you start: even the first reveal can lose.",
}
_ASSISTS = {
    Assist.HINT: "you took a hint",
    Assist.ODDS: "you saw the odds",
    Assist.GUARD: "the guard stopped a guess",
    Assist.UNDO: "you undid a move",
    Assist.SEEN: "you had seen this board before",
    Assist.FILE: "the board came from a file or a code",
    Assist.STUDY: "you used the study board",
    Assist.RACE: "it was a race",
    Assist.PROBE: "using every flag gave away that one was wrong",
    Assist.UNFAIR: "its replay file says that it was not a fair game",
}


def undo_notice(session: Session) -> str:
    """What an undo means for the chapter that the game was to finish, if it has been lost."""
    if session.finishes and session.result and session.result.outcome is Outcome.LOST:
        return f"You can play on, but after a loss only a new game can finish {session.finishes}."
    return ""


def percent(risk: float, places: int = 0) -> str:
    """Only a certainty reads 0% or 100%."""
    step = 10.0**-places
    if 0 < 100 * risk < step:
        return f"under {step:.{places}f}%"
    if 100 - step < 100 * risk < 100:
        return f"over {100 - step:.{places}f}%"
    return f"{100 * risk:.{places}f}%"


def progress_bar(done: float) -> str:
    return f"[{'=' * int(done * 20):20}] {done:.0%}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], more: int = 0) -> str:
    """Names joined as in `A, B and C`, or if some were left out, `A, B and 3 more`."""
    names = [*names, f"{more} more"] if more > 0 else names
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def seconds_text(ms: float | None) -> str:
    return "-" if ms is None else f"{ms / 1000:.2f} s"


def scores(result: Result) -> tuple[str, str, str]:
    """The 3BV, the 3BV/s and the efficiency."""
    bbbv, solved = result.measures.bbbv, result.solved_bbbv
    done = bbbv if solved == bbbv else f"{solved}/{bbbv}"
    speed = "-" if result.bbbv_per_second is None else f"{result.bbbv_per_second:.2f}"
    return f"3BV {done}", f"3BV/s {speed}", f"efficiency {result.efficiency or 0:.0%}"


def figures(result: Result) -> str:
    bbbv, speed, efficiency = scores(result)
    return f"{seconds_text(result.ms)}   {bbbv}   {speed}   clicks {result.clicks}   {efficiency}"


def in_words(deal: str) -> str:
    """A deal, or a table of records, as players read it. Options and JSON keep `safe`."""
    return deal.replace(Deal.SAFE, "safe start")


def deal_name(session: Session) -> str:
    """The deal in force. Once all the mines have been shown, `fair` can move them no more."""
    frozen = session.deal is Deal.FAIR and session.mines_shown and not session.game.over
    name = "fixed board" if session.deal is None or frozen else in_words(session.deal)
    return name if session.options.day is None else f"daily {name}"


def title(session: Session) -> list[str]:
    level = session.options.level
    return [
        f"{level.title} {level.grid}",
        *(["assisted"] if session.assists or session.end_undone else []),
        *(_race_title(session.rival) if session.rival else [deal_name(session)]),
        *([session.grade.difficulty] if session.grade else []),
    ]


def fallback_notice(asked: Deal | None, dealt: Deal | None) -> str:
    """Why the deal is not the one asked for, or nothing if it is."""
    if asked is dealt:
        return ""
    why = "No no-guess board was found"
    why = "This board is too large for the fair deal" if asked is Deal.FAIR else why
    promise = "a forced guess is always safe" if dealt is Deal.FAIR else "you may have to guess"
    return f"{why}, so the deal is {dealt}: {promise}."


def grade_notice(asked: Difficulty | None, dealt: Grade | None) -> str:
    if asked is None or (dealt and dealt.difficulty is asked):
        return ""
    if dealt is None:
        return "This board is too large to have a difficulty, so it is simply no-guess."
    return f"No {asked} board of this size was found, so this one is {dealt.difficulty}."


def deal_notice(asked: Deal | None, session: Session) -> str:
    """What to say once the mines are laid, if they are not as they were asked for."""
    graded = session.deal is Deal.NO_GUESS and session.game.log[-1].layout is not None
    return fallback_notice(asked, session.deal) or (
        grade_notice(session.options.difficulty, session.grade) if graded else ""
    )


def why_nothing(position: Position, action: Action, cell: int) -> str:
    """Why a move changed nothing, where that is not plain to see."""
    if position.glyphs[cell] == FLAGGED:
        return "The flag protects this cell."
    number = position.number(cell)
    if not number or action not in (Action.CHORD, Action.FLAG_AROUND):
        return ""
    need, covered = number - len(position.around(cell, b"F")), len(position.around(cell, UNFLAGGED))
    if need < 0:
        return f"This {number} has {count(-need, 'flag')} too many."
    if not covered:
        return f"This {number} has no covered cell left."
    if action is Action.CHORD:
        return f"This {number} needs {count(need, 'more flag')} before it can open its cells."
    if need == 0:
        return f"This {number} has all its flags already."
    return f"This {number} needs {need} more, but has {count(covered, 'cell')} to choose from."


def with_mines(game: Game, glyph: int) -> Position:
    """The position of a finished game, with this glyph on every mine that has no flag.

    A win by flags leaves safe cells covered, and those are shown open.
    """
    assert game.layout is not None
    position, mines = game.position, game.layout.mine_cells()
    if game.outcome is Outcome.WON and not game.cleared:
        return solution(game.layout, FLAGGED)
    return position.with_glyph(glyph, (cell for cell in mines if position.glyphs[cell] != FLAGGED))


def solution(layout: Layout, mine: int) -> Position:
    """The board with every safe cell open, and this glyph on each mine."""
    grid = layout.grid
    counts = b"".join(grid.rows(grid.count_around(layout.mask)))
    glyphs = grid.bordered(counts.translate(_COUNT_GLYPHS), OUTSIDE)
    return Position(grid, layout.mines, glyphs).with_glyph(mine, layout.mine_cells())


def ranking(session: Session, rank: "Rank | None") -> str:
    """How a win stands among the player's own, or why it has no place there."""
    if session.end_undone:
        return "The loss before the undo still counts."
    if session.assists:
        whys = [why for assist, why in _ASSISTS.items() if assist in session.assists]
        return f"Assisted, since {listed(whys)}. It sets no best time."
    if rank is None:
        return ""
    level = session.options.level
    name = level.title if level.name in LEVELS else level.size
    if session.options.difficulty and session.grade:
        name = f"{session.grade.difficulty} {name}"
    if session.quick:
        name = f"{name} quick-play"
    if rank.of == 1:
        return f"Your first {name} time. Now beat it!"
    if rank.place == 1:
        return f"A new best time! The fastest of your {rank.of} {name} wins."
    place = f"Your {ordinal(rank.place)} fastest of {rank.of} {name} wins."
    return f"{place} Your best is {seconds_text(rank.best_ms)}."


def _race_title(rival: Rival) -> list[str]:
    goal = "no time to beat" if rival.won_ms is None else f"{seconds_text(rival.won_ms)} to beat"
    return ["race", goal, rival.name]


def race_result(rival: Rival, ms: int) -> str:
    if rival.won_ms is None:
        return f"You finished, and {rival.name} did not."
    if ms == rival.won_ms:
        return f"A dead heat with {rival.name}."
    gap = seconds_text(abs(ms - rival.won_ms))
    return (
        f"You beat {rival.name} by {gap}!"
        if ms < rival.won_ms
        else f"You were {gap} behind {rival.name}."
    )


def race_table(rival: Rival, result: Result, width: int) -> list[str]:
    """The two games side by side. A race that an earlier release stored lacks the clicks."""
    row, theirs = "{:5}{:>9}{:>7}{:>7}".format, len(rival.times) * 1000 / (rival.times[-1] or inf)
    rows = [
        row("", "Time", "3BV/s", "Clicks"),
        row("You", seconds_text(result.ms), f"{result.bbbv_per_second or 0:.2f}", result.clicks),
        row("Rival", seconds_text(rival.won_ms), f"{theirs:.2f}", rival.clicks or "-"),
    ]
    return [each if len(each) <= width else each[:-7] for each in rows]


def effort(result: Result, *, mine: bool = True) -> str:
    """3BV, for someone who has not met the term."""
    bbbv, solved, _ = result.measures
    needs = f"This board takes {count(bbbv, 'click')} without flags (its 3BV)."
    you = "You" if mine else "They"
    if result.outcome is not Outcome.WON:
        return f"{needs} {you} had made {solved} of them."
    speed = f", at {result.bbbv_per_second:.2f} 3BV/s" if result.bbbv_per_second else ""
    return f"{needs} {you} used {result.clicks}{speed}."


def ordinal(number: int) -> str:
    teen = 11 <= number % 100 <= 13
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
