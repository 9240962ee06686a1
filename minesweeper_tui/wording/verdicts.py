"""Verdicts and reviews in words."""

from collections.abc import Callable, Sequence

from minesweeper_tui.coach.cells import Proved
from minesweeper_tui.coach.review import Guess, Kind, Pause, Reveal, Review, Verdict, verdict
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.position import BLANK, FLAGGED, NUMBERS
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording import pages as signs
from minesweeper_tui.wording.arguments import proof_pages, step_pages, topic
from minesweeper_tui.wording.game import count, percent
from minesweeper_tui.wording.hints import chance
from minesweeper_tui.wording.pages import Page, Paragraph, Voice, by_count, capital, opening_with

_NO_GUESS = {
    Kind.FIRST: "The first reveal.",
    Kind.PROVED: "The numbers show that this is safe.",
    Kind.UNJUDGED: "Not judged: this game is too large to review in full.",
}


def judging(game: Game, *, spoken: bool = False, fair: bool = False) -> Callable[[], list[Page]]:
    """The work of finding the verdict on a lost game."""
    (before, move), layout = game.before_last_move(), game.layout
    assert layout is not None
    voice = Voice(before, spoken=spoken)
    return lambda: verdict_pages(voice, verdict(before, move, layout, fair=fair))


def verdict_pages(voice: Voice, found: Verdict) -> list[Page]:
    """Why the cell was a mine, or what kind of guess it was; then what could have been played."""
    guess, flag = found.guess, found.wrong_flag
    voice.own_marks[guess.cell] = signs.FATAL
    if flag is None:
        return _guess_pages(voice, guess)
    voice.own_marks[flag] = signs.WRONG_FLAG
    sign = voice.sign([flag], signs.WRONG_FLAG)
    if found.flag_proof is None:
        trusted = f"Your move trusted a flag, {sign}, that was only a guess."
        return opening_with(voice.page("", [trusted]), _guess_pages(voice, guess, chord=True))
    opening = voice.page("", [f"Your move trusted a wrong flag, {sign}."])
    pages = opening_with(opening, _guess_pages(voice, guess, chord=True))
    here = f"Here is why the flag at {sign} was wrong."
    return pages + _untold_steps(voice, pages, found.flag_proof.steps, here, "The wrong flag")


def _guess_pages(voice: Voice, guess: Guess, *, chord: bool = False) -> list[Page]:
    """What kind of move it was, how risky, and what was better. A chord's flag is told before."""
    if guess.why:
        return _mine_and_move(voice, guess.why, guess, ["You could have known."])
    if guess.fifty_fifty:
        return [voice.page("", _fifty_fifty(voice, guess))]
    cell, odds = voice.sign([guess.cell], signs.FATAL), chance(guess.risk, guess.exact)
    risk = f"the chance of a mine at {cell} was {odds}."
    if guess.instead:
        said = capital(risk) if chord else f"That was a needless guess: {risk}"
        return _with_move(voice, voice.page("", [said]), guess)
    if set(voice.position.glyphs).isdisjoint([BLANK, *NUMBERS]):
        first = "You could not have known: that was your first reveal."
        return [voice.page("", [first, capital(risk)])]
    if guess.better:
        return [voice.page("", [f"That was not the best guess: {risk}"], _better(voice, guess))]
    forced = "no cell was sure to be safe" if guess.exact else "no safe cell was found"
    unlucky = [f"You could not have known: {forced}.", capital(risk)]
    return [voice.page("", unlucky, _better(voice, guess))]


def _fifty_fifty(voice: Voice, guess: Guess) -> Paragraph:
    cells = voice.the(guess.fifty_fifty, signs.SHARED)
    return [
        f"That was a true 50/50: no number could ever settle {cells}.",
        f"{capital(voice.you)} had to guess there sooner or later, so it was good play.",
    ]


def _mine_and_move(voice: Voice, why: Proved, guess: Guess, opening: Paragraph) -> list[Page]:
    """Tell the step that shows the mine, the move to play, then any steps the first rests on."""
    *earlier, last = why.steps
    first = voice.page("", opening)
    *pages, shown = opening_with(first, step_pages(voice, last, f"The mine: {topic(last)}"))
    used = "That proof used some other cells. Here is how they are known."
    grounds = _untold_steps(voice, [], earlier, used, "Groundwork")
    return pages + _with_move(voice, shown, guess, grounds)


def _with_move(voice: Voice, page: Page, guess: Guess, grounds: Sequence[Page] = ()) -> list[Page]:
    """Add what could have been played: on this page, unless a mark would then mean two things."""
    safe = [cell for cell, mark in page.marks.items() if mark in (signs.SAFE, signs.KNOWN_SAFE)]
    nearest = guess.instead and guess.instead.cell
    if nearest in safe and FLAGGED not in (voice.position.glyphs[cell] for cell in safe):
        cells = voice.recall(safe, page.marks[safe[0]])
        cells = cells if voice.spoken else f"the {cells} {by_count(safe, 'cell', 'cells')}"
        instead = f"{capital(voice.you)} could have revealed {cells} instead."
        move, clash = Page("", [[instead]], {}), False
    else:
        move = voice.page("What to play", _missed_move(voice, guess))
        clash = bool(safe) and signs.SAFE in move.marks.values()
    both = page._replace(
        paragraphs=page.paragraphs + move.paragraphs, marks=page.marks | move.marks
    )
    hides_a_mark = not set(page.marks.values()) <= set(both.marks.values())
    pages = [page, move, *grounds] if clash or hides_a_mark else [both, *grounds]
    steps = guess.instead.steps if guess.instead else []
    here = f"Here is why the move that {voice.you} missed was safe."
    return pages + _untold_steps(voice, pages, steps, here, "Safe move")


def _untold_steps(
    voice: Voice, told: Sequence[Page], steps: Sequence[Step], opening: str, title: str
) -> list[Page]:
    """A proof, without the steps that have been told already."""
    old = [page.step.argument for page in told if page.step]
    new = [step for step in steps if step.argument not in old]
    return opening_with(voice.page("", [opening]), proof_pages(voice, new, title)) if new else []


def _missed_move(voice: Voice, guess: Guess) -> Paragraph:
    if guess.instead is None:
        better = _better(voice, guess)
        return ["No cell was sure to be safe.", *better] if better else []
    cell = voice.the([guess.instead.cell], signs.SAFE)
    flagged = voice.position.glyphs[guess.instead.cell] == FLAGGED
    safe = f"safe, despite {voice.your} flag" if flagged else "sure to be safe"
    return [f"{capital(voice.you)} could have revealed {cell}: it was {safe}."]


def _better(voice: Voice, guess: Guess) -> Paragraph:
    """Name a guess that was clearly better, or say that none was."""
    if (better := guess.better) is None:
        return ["No other guess was clearly better."] if guess.forced else []
    cell = voice.the([better.cell], signs.GUESS)
    said = [f"A better guess was {cell}, with a risk of {percent(better.risk)}."]
    if better.fifty_fifty:
        said.append(
            f"That cell was in a true 50/50, which {voice.you} had to face sooner or later."
        )
    if guess.wins is not None and better.wins is not None:
        said.append(f"After it, perfect play wins {percent(better.wins)} of games.")
        said.append(f"After {voice.your} guess, it wins {percent(guess.wins)}.")
    return said


def reveal_pages(reveal: Reveal, *, spoken: bool = False, mine: bool = True) -> list[Page]:
    """What a review says of the reveal to come, which the cursor is on."""
    guess = reveal.guess
    if guess is None or reveal.position is None:
        return [Page("", [[_NO_GUESS[reveal.kind]]], {})]
    voice = Voice(reveal.position, spoken=spoken, mine=mine)
    if reveal.spared:
        spared = "No cell was sure, so the fair deal kept this one safe."
        return [voice.page("A forced guess", [spared])]
    said = ["This move trusted a flag that was not proved."] if reveal.chord else []
    if guess.fifty_fifty:
        return [voice.page("A forced guess", said + _fifty_fifty(voice, guess))]
    cell = voice.the([guess.cell], signs.SHARED) if spoken or reveal.chord else "this cell"
    if guess.why:
        said.append(f"The numbers showed that {cell} was a mine.")
    else:
        said.append(f"The chance of a mine in {cell} was {chance(guess.risk, guess.exact)}.")
    if guess.forced:
        worse = ", but this was not the best guess" if guess.better else ""
        forced = [f"No cell was sure to be safe{worse}.", *said]
        return [voice.page("A forced guess", forced, _better(voice, guess))]
    if guess.why:
        head, *rest = _mine_and_move(voice, guess.why, guess, said)
    else:
        head, *rest = _with_move(voice, voice.page("", said), guess)
    return [head._replace(title="A needless guess"), *rest]


def pause_pages(pause: Pause, *, spoken: bool = False, mine: bool = True) -> list[Page]:
    """Why the move that ended the pause was right. A guess has its own pages."""
    voice, proved = Voice(pause.position, spoken=spoken, mine=mine), pause.proved
    title = f"A pause of {pause.ms / 1000:.1f} s"
    if proved is None:
        return [voice.page(title, ["The move after it was not sure to be right."])]
    here = f"Here is why {voice.this(proved.cell)} was {'a mine' if proved.mine else 'safe'}."
    if pause.on_number and not spoken:
        here = f"Here is why {voice.your} move was right."  # "this cell" would be the number
    head, *rest = opening_with(voice.page("", [here]), proof_pages(voice, proved.steps, "Why"))
    return [head._replace(title=title), *rest]


def summary(review: Review) -> str:
    kinds = review.kinds
    parts = [count(kinds[Kind.PROVED], "proved reveal")]
    parts += [count(kinds[kind], kind, f"{kind}es") for kind in (Kind.FORCED, Kind.NEEDLESS)]
    if kinds[Kind.UNJUDGED]:
        parts.append(f"{kinds[Kind.UNJUDGED]} not judged")
    return f"{', '.join(parts)}."
