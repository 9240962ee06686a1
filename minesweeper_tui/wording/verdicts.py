"""Verdicts and reviews in words."""

from collections.abc import Callable

from minesweeper_tui.coach.review import Kind, Pause, Reveal, Review
from minesweeper_tui.coach.verdict import Guess, WrongFlags, verdict
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.position import BLANK, NUMBERS, Position
from minesweeper_tui.wording.game import count, listed, percent
from minesweeper_tui.wording.hints import hint_steps, risk_of
from minesweeper_tui.wording.reasons import Remark, remark_on

_ROOM = 160
_NO_GUESS = {
    Kind.FIRST: "The first reveal.",
    Kind.PROVED: "Proved safe.",
    Kind.UNJUDGED: "Not judged: this is past the work limit.",
}


def judging(game: Game) -> Callable[[], Remark]:
    """The work of finding the verdict on a lost game."""
    (before, move), layout = game.before_last_move(), game.layout
    assert layout is not None
    return lambda: _on_loss(before, verdict(before, move, layout))


def _on_loss(before: Position, found: Guess | WrongFlags) -> Remark:
    name = before.grid.name
    if isinstance(found, WrongFlags):
        wrong = list(map(name, found.flags))
        flags = f"flag at {wrong[0]} was" if len(wrong) == 1 else f"flags at {listed(wrong)} were"
        return Remark(f"The {flags} wrong, so the chord on {name(found.chord)} opened a mine.")
    if found.missed_safe_cell:
        lead = "You missed a safe cell:"
    elif set(before.glyphs).isdisjoint([BLANK, *NUMBERS]):
        lead = "An unlucky first reveal:"
    elif found.forced:
        lead = "A forced guess:" if found.exact else "A guess, with no safe cell found:"
    else:
        lead = "You could have known:"
    return _after(lead, on_guess(before, found))


def on_guess(position: Position, guess: Guess) -> Remark:
    name, better = position.grid.name, guess.better
    said = f"{name(guess.cell)} had {risk_of(guess.risk, guess.exact)}"
    if guess.risk == 1:
        said = f"{name(guess.cell)} was provably a mine"
    if not guess.forced:
        return _with_reasons(position, guess, said)
    if better is None:
        return Remark(f"{said}, and no cell was better.")
    text = f"{said}. The best guess was {name(better.cell)}, at {percent(better.risk, 1)}"
    if guess.wins is not None and better.wins is not None:
        text += f": it wins {percent(better.wins, 1)} of games, against {percent(guess.wins, 1)}"
    elif better.fifty_fifty:
        text += ": a 50/50 that is best taken first"
    elif better.risk >= guess.risk:
        text += ": it leads to better moves"
    return Remark(f"{text}.", guess=better.cell)


def _with_reasons(position: Position, guess: Guess, said: str) -> Remark:
    """The mines that the last reason rests on are all marked, and explained if there is room."""
    if not (reasons := guess.reasons):
        return Remark(f"{said}.")
    mines = tuple(mine for reason in reasons for mine in reason.mines)
    if sum(len(remark_on(position, reason).text) for reason in reasons) > _ROOM:
        reasons = reasons[-1:]
    whys = [remark_on(position, reason) for reason in reasons]
    if reasons[0].mines == (guess.cell,) and not reasons[0].safe:
        whys[0] = remark_on(position, reasons[0], claim=said)
    else:
        whys[0] = _after(f"{said}.", whys[0])
    text, unnamed = " ".join(why.text for why in whys), any(why.unnamed for why in whys)
    return whys[-1]._replace(text=text, mines=mines, unnamed=unnamed)


def on_reveal(reveal: Reveal) -> Remark:
    if reveal.guess is None or reveal.position is None:
        return Remark(_NO_GUESS[reveal.kind])
    remark = on_guess(reveal.position, reveal.guess)
    if reveal.chord:
        return _after(f"A {reveal.kind}: the chord trusted an unproved flag, and", remark)
    if reveal.spared:
        return remark._replace(text="A forced guess, which the fair deal keeps safe.")
    return _after(f"A {reveal.kind}:", remark)


def on_pause(pause: Pause) -> Remark:
    steps = hint_steps(pause.position, pause.hint, fair=pause.fair)
    seen = next((step for step in steps if step.guess), steps[-1])
    return _after(f"A pause of {pause.ms / 1000:.1f} s.", seen)


def summary(review: Review) -> str:
    kinds = review.kinds
    parts = [count(kinds[Kind.PROVED], "proved reveal")]
    parts += [count(kinds[kind], kind, f"{kind}es") for kind in (Kind.FORCED, Kind.NEEDLESS)]
    if kinds[Kind.UNJUDGED]:
        parts.append(f"{kinds[Kind.UNJUDGED]} not judged")
    return f"{', '.join(parts)}."


def _after(lead: str, remark: Remark) -> Remark:
    return remark._replace(text=f"{lead} {remark.text}")
