"""The chapter on guessing: six scenes, and drills that are judged by the chance of winning."""

import re
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from minesweeper_tui.engine.game import Move
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Placement, place
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn import feedback
from minesweeper_tui.learn.course import Scene
from minesweeper_tui.learn.drills import NoDrillError, with_flags
from minesweeper_tui.learn.exercise import Reply, Run, game_at
from minesweeper_tui.learn.kinds import (
    FIND_A_GUESS,
    Find,
    Guided,
    found_it,
    missed,
)
from minesweeper_tui.learn.schedule import Learning
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.count import list_layouts
from minesweeper_tui.solver.guess.choice import Guesser
from minesweeper_tui.solver.playout import Playout
from minesweeper_tui.wording.game import count, percent
from minesweeper_tui.wording.pages import GUESS, Page, Paragraph, Voice, capital

_GRID, _MINES = Grid(6, 6), 9
_MOST_GAMES, _GAMES_FOR_SAFEST = 3000, 500
_MOST_CELLS, _MOST_WAYS = 8, 10
"""A drill is small enough to count in the head."""
_MARGIN = 0.15
"""Every wrong cell of a drill gives up at least this chance of winning."""

# A scene is its rows, its mine total and its pages, each a line of `title | text`. A small letter
# in the rows is a covered cell, and `[!ab]` in the text names the cells a and b by the mark `!`.
_SCENES = (
    (
        "__1ab _12cd _1F3e",
        4,
        """Count the ways | No cell is sure to be safe, so you must guess. First count the ways \
that the 3 mines left can lie. Just 3 ways fit the numbers.
The first way | The mines could be in [!ade].
The second way | Or they could be in [!bcd].
The third way | Or they could be in [!bce].
Take the safest | Each way is as likely as the next. [@a] is a mine in 1 way of 3. Each other \
cell is a mine in 2 of 3.""",
    ),
    (
        "_12ab _1Fcd _12ef",
        3,
        """Fewer mines is likelier | 2 mines are left. The numbers need either 1 or 2 of them, in \
[~ace]. That looks like an even chance, but count the ways.
Two by the numbers | Both mines are in [!ae]. No mine is left to place, so that is just 1 way.
One by the numbers | That mine is in [!c]. The other can be in any of [~bdf], so that is 3 ways.
3 ways against 1 | As a rule, the case with fewer mines has more ways. Here [@ae] are safe in 3 \
ways of 4, and either one settles the rest.""",
    ),
    (
        "abcd FFFe 24fg _1hi",
        5,
        """Away from the numbers | 2 mines are left. The numbers put 1 of them in [~fh], so each \
of those is a mine 1 time in 2.
One way of many | The other mine is in one of the 7 cells that touch no number. For example, the \
two could be in [!bh].
Compare the risks | Each of [@abcdegi] is a mine only 1 time in 7. That is far safer than 1 in \
2, and any of them will do.""",
    ),
    (
        "abc1_ 24d31 1FFF1 12321",
        5,
        """A true 50/50: guess now | 2 mines are left, and 1 is in [~cd]. Each is as likely as the \
other: a 50/50.
One way | The mines could be in [!ac].
Another way | Or they could be in [!ad]. The mine on the right has moved, and no number changes.
Nothing can settle it | Every other cell that could show a number touches both of [~cd], or \
neither. So no number can ever tell them apart.
So guess now | Waiting cannot help. If you pick the safe one of [@cd], its number settles the \
other two cells.""",
    ),
    (
        "__1a _12b _1Fc",
        2,
        """A false 50/50: wait | 1 mine is left, in one of [~ab]. It looks like a 50/50. But first \
look for a cell that touches only one of them.
One way | The last mine cannot be in [+c], so that is safe. If the mine is in [!a], [+c] will \
show 1.
The other way | If the mine is in [!b], [+c] will show 2.
No need to guess | [@c] is safe, and its number will tell you where the mine is.""",
    ),
    (
        "__1Fa __23b __1Fc",
        3,
        """A guess that tells you more | 1 mine is left, in one of [~abc]. Each has the same risk, \
1 in 3. So ask what each would show if it were safe.
The middle tells nothing | With the mine in [!a], [-b] shows 3.
The same number again | With the mine in [!c], [-b] also shows 3. You would have to guess again.
An end tells all | [-a] shows 2 if the mine is in [!b], and 1 if it is at the far end. Either way, \
you know where it is.
Guess once, not twice | Each of [@ac] wins 2 times in 3. The middle wins only 1 time in 3.""",
    ),
)
_NAMED_CELLS = re.compile(r"\[(.)(\w+)]")


class GuessDrill(NamedTuple):
    """A position, the reveals that count as right, and the pages that say why."""

    position: Position
    cells: frozenset[int]
    argue: Callable[[Voice], list[Page]]


def scenes() -> list[GuessDrill]:
    """Return the lessons of the chapter, in order."""
    return [_scene(*scene) for scene in _SCENES]


def _scene(rows: str, mines: int, script: str) -> GuessDrill:
    position = Position.from_text(re.sub("[a-z]", "#", rows), mines)
    cell_of = dict(zip(rows.replace(" ", ""), position.grid.cells(), strict=True))

    def argue(voice: Voice) -> list[Page]:
        def name(found: re.Match[str]) -> str:
            return voice.the([cell_of[letter] for letter in found[2]], found[1])

        pages = []
        for line in script.splitlines():
            title, text = line.split(" | ")
            sentences = re.split(r"(?<=\.) ", _NAMED_CELLS.sub(name, text))
            pages.append(voice.page(title, list(map(capital, sentences))))
        return pages

    asked = dict(_NAMED_CELLS.findall(script))[GUESS]
    return GuessDrill(position, frozenset(cell_of[letter] for letter in asked), argue)


def guess_drill(rng: Random) -> GuessDrill:
    """Return the end of a real game that has a clearly best guess."""
    # Most clear endgames turn on what a cell tells, so half the time wait for one of plain risk.
    patience = _GAMES_FOR_SAFEST if rng.random() < 0.5 else 0
    for game in range(_MOST_GAMES):
        playout = Playout(place(_GRID, _MINES, Placement.OPENING, _GRID.centre, rng))
        playout.reveal(_GRID.centre)
        stuck = playout.until_stuck()
        if not stuck or not 2 < stuck.known.unknown.bit_count() <= _MOST_CELLS:
            continue
        if drill := _drill(with_flags(playout, stuck.known), stuck, game < patience):
            return drill
    raise NoDrillError("no position to guess in was found")


def _drill(position: Position, stuck: Analysis, only_safest: bool) -> GuessDrill | None:
    """Return the drill of a position, if a few equally risky cells win far more than the rest."""
    known, guesser = stuck.known, Guesser(stuck)
    # Counted again, the layouts leave out the mines that the first count proved.
    solutions = Analysis(known, known.unknown).solutions
    assert solutions
    ways, mined = list_layouts(solutions, known.bits.cells(known.interior()))
    if ways > _MOST_WAYS:
        return None
    mines = {cell: layouts.bit_count() for cell, layouts in mined.items()}
    wins = {cell: round(ways * (guesser.winning_chance(cell) or 0)) for cell in mined}
    most = max(wins.values())
    best = sorted(cell for cell in wins if wins[cell] == most)
    if 2 * len(best) >= len(wins) or len({mines[cell] for cell in best}) > 1:
        return None
    others = wins.keys() - best
    next_most = max(wins[cell] for cell in others)
    risk = mines[best[0]]
    safest = all(mines[cell] > risk for cell in others)
    if most - next_most < _MARGIN * ways or (only_safest and not safest):
        return None

    def argue(voice: Voice) -> list[Page]:
        subject = capital(("each of " if best[1:] else "") + voice.the(best, GUESS))
        counted = [
            f"The {count(known.mines_left, 'mine')} left can lie in {ways} ways.",
            f"{subject} is a mine in {risk} of them.",
            "Every other cell is riskier." if safest else "What a cell would tell you counts too.",
        ]
        first = voice.page("Count the ways", counted)
        voice.mark(best, GUESS)
        won = [
            f"{subject} wins in {most} of the {ways} ways, if you play on well.",
            f"No other cell wins in more than {next_most}.",
        ]
        if not safest:
            won.append("What a cell can tell you counts too.")
        return [first, voice.page("The best guess", won)]

    return GuessDrill(position, frozenset(best), argue)


def why_worse(voice: Voice, drill: GuessDrill, cell: int) -> Paragraph:
    """Say what a reveal that is not one of the drill's cells gives up."""
    analysis, best = analyze(drill.position), min(drill.cells)
    that = drill.position.grid.name(cell) if voice.spoken else "That cell"
    risk, best_risk = analysis.risk(cell) or 0, analysis.risk(best) or 0
    if risk == 1:
        return [f"{that} is sure to be a mine."]
    if analysis.safe:
        return [f"{that} has a risk of {percent(risk)}, and another cell is sure to be safe."]
    guesser = Guesser(analysis)
    wins, best_wins = (percent(guesser.winning_chance(each) or 0) for each in (cell, best))
    if risk > best_risk:
        why = f"{that} has a risk of {percent(risk)}, and the best guess {percent(best_risk)}."
    else:
        why = f"{that} is no riskier than the best guess, but it tells you less."
    return [why, f"Your cell wins {wins} of the time, and the best guess {best_wins}."]


_GUESS_BY_REVEALING = Reply(remark="A guess is a reveal, not a flag.")


class GuidedGuess(Guided):
    """A guess that is argued for, and then asked for."""

    def __init__(self, guess: GuessDrill, rng: Random) -> None:
        super().__init__(game_at(guess.position, rng), guess.cells, None, Scene())
        self._guess = guess

    def task(self) -> list[Page]:
        pages = self._guess.argue(voice := self.voice())
        pages[-1].paragraphs.append(feedback.your_guess(voice, sorted(self.cells), self.keys))
        return pages

    def _judge(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        if move.cell not in self.cells:
            return super()._judge(move, cells, flagged=flagged)
        return _GUESS_BY_REVEALING if flagged else self._well_done()


class FindGuess(Find):
    """A drill with nothing sure. A guess is judged by the chance of winning that it keeps."""

    subject = "guess"

    def __init__(self, guess: GuessDrill, card: str | None, rng: Random) -> None:
        super().__init__(game_at(guess.position, rng), guess.cells)
        self._guess, self.card = guess, card

    def task(self) -> list[Page]:
        return [Page("Your move", [FIND_A_GUESS], {})]

    def _hint(self, cursor: int) -> list[Page]:
        return self._guess.argue(self.voice())

    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        if flagged:
            return _GUESS_BY_REVEALING
        voice, reason = self.voice(), self._hint(move.cell)
        if cells[0] in self.cells:
            return found_it(reason)
        return missed(voice.page("Not quite", why_worse(voice, self._guess, cells[0])), *reason)


def pages() -> list[Callable[[Learning, int, Random], Run]]:
    """Return the chapter's pages in order, up to its practice."""
    return [partial(_shown, scene) for scene in scenes()]


def _shown(scene: GuessDrill, _learning: Learning, _today: int, rng: Random) -> Run:
    yield GuidedGuess(scene, rng)


def practice(card: str | None, rng: Random) -> FindGuess:
    """Return an exercise that does not name its idea."""
    return FindGuess(guess_drill(rng), card, rng)
