"""Verdicts and reviews in words."""

from collections.abc import Callable

from minesweeper_tui.coach.cells import Proved
from minesweeper_tui.coach.review import Kind, Pause, Reveal, Review
from minesweeper_tui.coach.verdict import Guess, Verdict, verdict
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.position import BLANK, FLAGGED, NUMBERS
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.game import count, percent
from minesweeper_tui.wording.hints import chance
from minesweeper_tui.wording.pages import (
    ASKED,
    FATAL,
    SAFE,
    WRONG_FLAG,
    Page,
    Paragraph,
    Voice,
    opening_with,
)

_NO_GUESS = {
    Kind.FIRST: "The first reveal.",
    Kind.PROVED: "The numbers show that this is safe.",
    Kind.UNJUDGED: "Not judged: this game is too large to review in full.",
}


def judging(game: Game, *, spoken: bool = False) -> Callable[[], list[Page]]:
    """The work of finding the verdict on a lost game."""
    (before, move), layout = game.before_last_move(), game.layout
    assert layout is not None
    return lambda: verdict_pages(Voice(before, spoken=spoken), verdict(before, move, layout))


def verdict_pages(voice: Voice, found: Verdict) -> list[Page]:
    """Why the cell was a mine, or that it could not be known; then what could have been played."""
    guess, flag = found.guess, found.wrong_flag
    voice.own_marks[guess.cell] = FATAL
    if flag is None:
        return guess_pages(voice, guess)
    voice.own_marks[flag] = WRONG_FLAG
    wrong = [
        f"The flag on {voice.the([flag], WRONG_FLAG)} was wrong, and your last move trusted it."
    ]
    if found.flag_proof is None:
        wrong.append("Nothing showed yet whether that flag was right.")
        return opening_with(voice.page("", wrong), guess_pages(voice, guess))
    opening = voice.page("", wrong)
    pages = proof_pages(voice, found.flag_proof.steps, "The wrong flag")
    if guess.why:
        pages += proof_pages(voice, guess.why.steps, "The mine")
    return opening_with(opening, _and_instead(voice, pages, guess))


def guess_pages(voice: Voice, guess: Guess) -> list[Page]:
    if guess.why:
        known = voice.page("", ["You could have known that this was a mine."])
        return opening_with(
            known, _and_instead(voice, proof_pages(voice, guess.why.steps, "The mine"), guess)
        )
    odds = f"Its chance of being a mine was {chance(guess.risk, guess.exact)}."
    if set(voice.position.glyphs).isdisjoint([BLANK, *NUMBERS]):
        return [voice.page("", ["You could not have known: that was your first reveal.", odds])]
    if guess.instead:
        unknown = voice.page("", ["You could not have known about this cell yet.", odds])
        return opening_with(unknown, _instead(voice, guess))
    forced = "no cell was sure to be safe" if guess.exact else "no safe cell was found"
    return [voice.page("", [f"You could not have known: {forced}.", odds], _better(voice, guess))]


def _and_instead(voice: Voice, pages: list[Page], guess: Guess) -> list[Page]:
    """What could have been played shares the last page of the proof, unless their marks clash."""
    instead = _instead(voice, guess)
    if not (pages and instead) or {SAFE, ASKED} & set(pages[-1].marks.values()):
        return pages + instead
    shared = pages[-1].paragraphs + instead[0].paragraphs, pages[-1].marks | instead[0].marks
    return [*pages[:-1], Page(pages[-1].title, *shared, pages[-1].step), *instead[1:]]


def _instead(voice: Voice, guess: Guess) -> list[Page]:
    if guess.instead is None:
        better = _better(voice, guess)
        return (
            [voice.page("What to play", ["No cell was sure to be safe.", *better])]
            if better
            else []
        )
    cell = guess.instead.cell
    if voice.position.glyphs[cell] == FLAGGED:
        move = f"You could have taken the flag off {voice.the([cell], SAFE)}: it was safe."
    else:
        move = f"You could have revealed {voice.the([cell], SAFE)}: it was sure to be safe."
    return [voice.page("What to play", [move]), *proof_pages(voice, guess.instead.steps, "Safe")]


def _better(voice: Voice, guess: Guess) -> Paragraph:
    if (better := guess.better) is None:
        return ["No other guess was clearly better."] if guess.forced else []
    said = [f"The best guess was {voice.the([better.cell], ASKED)}, at {percent(better.risk)}."]
    if guess.wins is not None and better.wins is not None:
        said.append(f"It wins {percent(better.wins)} of games, and yours {percent(guess.wins)}.")
    return said


def reveal_pages(reveal: Reveal, *, spoken: bool = False) -> list[Page]:
    """A review speaks of the move to come, which the cursor is on."""
    guess = reveal.guess
    if guess is None or reveal.position is None:
        return [Page("", [[_NO_GUESS[reveal.kind]]], {})]
    voice = Voice(reveal.position, spoken=spoken)
    if reveal.spared:
        return [
            voice.page("A forced guess", ["No cell was sure, so the fair deal kept this one safe."])
        ]
    cell = voice.the([guess.cell], ASKED) if spoken or reveal.chord else "this cell"
    said = ["This move trusted a flag that was not proved."] if reveal.chord else []
    if guess.why:
        said.append(f"The numbers showed that {cell} was a mine.")
    else:
        said.append(f"The chance of a mine in {cell} was {chance(guess.risk, guess.exact)}.")
    if guess.forced:
        return [
            voice.page(
                "A forced guess", ["No cell was sure to be safe.", *said], _better(voice, guess)
            )
        ]
    opening = voice.page("A needless guess", said)
    pages = proof_pages(voice, guess.why.steps, "The mine") if guess.why else []
    head, *rest = opening_with(opening, _and_instead(voice, pages, guess))
    return [head._replace(title=opening.title), *rest]


def pause_pages(pause: Pause, *, spoken: bool = False) -> list[Page]:
    """Why the move that ended the pause was right. A guess has its own pages."""
    voice, proved = Voice(pause.position, spoken=spoken), pause.proved
    title = f"A pause of {pause.ms / 1000:.1f} s"
    if proved is None:
        return [voice.page(title, ["The move after it was not sure to be right."])]
    head, *rest = opening_with(
        voice.page("", [_then(voice, proved)]), proof_pages(voice, proved.steps, "Why")
    )
    return [head._replace(title=title), *rest]


def _then(voice: Voice, proved: Proved) -> str:
    cell = voice.position.grid.name(proved.cell) if voice.spoken else "this cell"
    return f"Here is why {cell} was {'a mine' if proved.mine else 'safe'}."


def summary(review: Review) -> str:
    kinds = review.kinds
    parts = [count(kinds[Kind.PROVED], "proved reveal")]
    parts += [count(kinds[kind], kind, f"{kind}es") for kind in (Kind.FORCED, Kind.NEEDLESS)]
    if kinds[Kind.UNJUDGED]:
        parts.append(f"{kinds[Kind.UNJUDGED]} not judged")
    return f"{', '.join(parts)}."
