"""The chapter on guessing: six ideas, each shown in a scene and then found in a real endgame."""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from minesweeper_tui.engine.game import Move
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Placement, place
from minesweeper_tui.engine.position import COVERED, Position
from minesweeper_tui.learn.drills import NoDrillError, with_flags
from minesweeper_tui.learn.kinds import FIND_A_GUESS, Find, found_it, missed
from minesweeper_tui.learn.tutor import Reply, game_at
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.budget import ENDGAME_STEPS, Budget
from minesweeper_tui.solver.count import list_layouts
from minesweeper_tui.solver.guess.endgame import Endgame
from minesweeper_tui.solver.guess.odds import fifty_fifty_of
from minesweeper_tui.solver.knowledge import Knowledge
from minesweeper_tui.solver.playout import Playout
from minesweeper_tui.wording.pages import GUESS, Page, Paragraph, capital

_GRID, _MINES, _MOST_GAMES = Grid(6, 4), 8, 20_000
_CELLS = range(4, 9)
"""So few covered cells can be counted in the head, and are far within the search's work limit."""


class Odds:
    """The ways in which an endgame's mines can lie, and in how many each guess loses or wins."""

    def __init__(self, position: Position) -> None:
        known = Knowledge.of(position)
        self.position, self.away = position, known.bits.cells(known.interior())
        self.analysis = Analysis(known, known.unknown)
        assert self.analysis.solutions
        self.ways, columns = table = list_layouts(self.analysis.solutions, self.away)
        self.mined = {c: columns[c] for c in sorted(columns) if position.glyphs[c] == COVERED}
        """For each cell, a bit for each way in which it is a mine."""
        self.mines = {cell: ways.bit_count() for cell, ways in self.mined.items()}
        search = Endgame(table, position.grid.offsets, Budget(ENDGAME_STEPS))
        self.wins = {cell: search.wins_after(cell) for cell in self.mined}
        self.best = [cell for cell in self.wins if self.wins[cell] == max(self.wins.values())]
        self.risk = self.mines[self.best[0]]
        self.safest = [cell for cell in self.mines if self.mines[cell] <= self.risk]

    def turns_on_weight(self) -> bool:
        """Tell whether the best guess looks no better than a riskier cell, by the numbers alone."""
        near = [cell for cell in self.mined if cell not in self.away]
        cases = {tuple(c for c in near if self.mined[c] >> way & 1) for way in range(self.ways)}
        seems = {cell: sum(cell in case for case in cases) for cell in near}
        return self.best == [cell for cell in self.safest if cell in near] and any(
            seems[cell] <= seems[self.best[0]] for cell in near if cell not in self.best
        )


class Idea(NamedTuple):
    """What an idea's exercise asks, the endgames that need it, and the scene that shows it.

    A small letter in `rows` is a covered cell. `script` has a line of `title | text` for a page.
    There `[!ab]` names the cells a and b by the mark `!`, and `[ab]` by that of the best guess.
    """

    task: str
    decides: Callable[[Odds], bool]
    rows: str
    mines: int
    script: str
    most_ways: int = 8
    must_guess: bool = True


IDEAS = (
    Idea(
        "Count the ways that the mines can lie. Then reveal the cell least likely to be a mine.",
        lambda odds: odds.best == odds.safest and not odds.away,
        "__1ab _12cd _1F3e",
        4,
        """Count the ways | No cell here is sure to be safe, so you must guess. First count the \
ways that the 3 mines left can lie. Just 3 ways fit the numbers.
The first way | The mines could be in [!ade].
The second way | Or they could be in [!bcd].
The third way | Or they could be in [!bce].
Take the safest | The ways are equally likely. [a] is a mine in 1 way of 3. Each other cell is a \
mine in 2 of 3.""",
    ),
    Idea(
        "Reveal the safest cell that touches a number. When you count the ways, include the \
cells that touch no number.",
        Odds.turns_on_weight,
        "23ab FFcd e3fg",
        4,
        """A shared mine is likelier | 2 mines are left, and each 3 needs 1 more. They could have \
one each, or share one in [~c]. Which is likelier?
One each | With one each, the mines could be in [!ae].
One each, again | Or they could be in [!af]. That is 2 ways. Sharing seems to have only 1.
One shared | But if they share [!c], a mine is left over. It can be in any of [~bdg]. That is 3 \
ways, so sharing is likelier.
3 ways against 2 | Sharing leaves a spare mine, which can go in more places. So avoid [~c]. \
[f] is a mine in only 1 way of 5.""",
    ),
    Idea(
        "Compare the cells that touch a number with those that touch none. Reveal the safest one.",
        lambda odds: odds.best == odds.safest == odds.away,
        "abcd FFFe 24fg _1hi",
        5,
        """Away from the numbers | 2 mines are left. The numbers need a mine in one of [~fh], \
so each of those is a mine 1 time in 2.
One way of many | The other mine is in one of the 7 cells that touch no number. For example, the \
two could be in [!bh].
Compare the risks | Each of [abcdegi] is a mine only 1 time in 7. That is far safer than 1 in 2.""",
        most_ways=30,
    ),
    Idea(
        "Find the 50/50 that no number can ever settle, and reveal one of its two cells.",
        lambda odds: odds.best[:2] == odds.best == fifty_fifty_of(odds.analysis, odds.best[0]),
        "abc1_ 24d31 1FFF1 12321",
        5,
        """A true 50/50: guess now | 2 mines are left, and one of [~cd] is a mine. Each is as \
likely as the other: a 50/50.
One way | The mines could be in [!ac].
Another way | Or they could be in [!ad]. The mine on the right has moved, and no number changes.
Nothing can settle it | Every cell that could show a number touches both of [~cd], or neither. \
So no number can ever tell them apart.
So guess now | Waiting cannot help. If you pick the safe one of [cd], its number settles the \
other two cells.""",
    ),
    Idea(
        "This looks like a 50/50, but you need not guess. Reveal a cell that must be safe.",
        lambda odds: odds.ways == 2 == odds.wins[odds.best[0]],
        "__1a _12b _1Fc",
        2,
        """A false 50/50: wait | 1 mine is left, in one of [~ab]. It looks like a 50/50. But first \
look for a safe cell that touches only one of them.
One way | The last mine cannot be in [+c], so that is safe. If the mine is in [!a], [+c] will \
show 1.
The other way | If the mine is in [!b], [+c] will show 2.
No need to guess | [c] is safe, and its number will tell you where the mine is.""",
        must_guess=False,
    ),
    Idea(
        "Several cells have the same risk. Reveal one whose number would tell you most.",
        lambda odds: odds.best != odds.safest and odds.risk == min(odds.mines.values()),
        "__1Fa __23b __1Fc",
        3,
        """A guess that tells you more | 1 mine is left, in one of [~abc]. Each has the same risk, \
1 in 3. So ask what each would show if it were safe.
The middle tells nothing | With the mine in [!a], [-b] shows 3.
The same number again | With the mine in [!c], [-b] also shows 3. You would have to guess again.
An end tells all | [-a] shows 2 if the mine is in [!b], and 1 if it is at the far end. Either way, \
you know where it is.
Guess once, not twice | Each of [ac] wins 2 times in 3. The middle wins only 1 time in 3.""",
    ),
)
_NAMED_CELLS = re.compile(r"\[(\W?)(\w+)]")


def practice(card: str | None, rng: Random) -> "FindGuess":
    """Return an exercise that counts, of any idea in which no cell is safe."""
    idea = rng.choice([each for each in IDEAS if each.must_guess])
    exercise = FindGuess(endgame_for(idea, rng), FIND_A_GUESS, rng)
    exercise.subject, exercise.card = "guess", card
    return exercise


def endgame_for(idea: Idea, rng: Random) -> Odds:
    """Return the end of a real game in which an idea finds the best cells, all equally risky."""
    for odds in map(Odds, _endgames(rng)):
        if odds.ways > idea.most_ways or odds.ways in odds.mines.values():
            continue
        alike = odds.best != list(odds.mines) and all(odds.mines[c] == odds.risk for c in odds.best)
        if alike and all(odds.mines.values()) == idea.must_guess and idea.decides(odds):
            return odds
    raise NoDrillError("no position to guess in was found")


def _endgames(rng: Random) -> Iterator[Position]:
    """Yield the ends of games whose guesses were lucky, where the quick rules find nothing."""
    for game in range(_MOST_GAMES):
        # A few small shapes end most games, so wait a while for a larger one.
        sizes = _CELLS[max(0, 3 - game // 100) :]
        cells = rng.sample(list(_GRID.cells()), _GRID.width * _GRID.height)
        playout = Playout(place(_GRID, _MINES, Placement.OPENING, cells[0], rng))
        for cell in cells:
            if playout.known.unknown & playout.known.bits.of([cell]) and playout.reveal(cell):
                playout.known.deduce(rounds=_GRID.size)
                if playout.known.unknown.bit_count() in sizes:
                    yield with_flags(playout)


class FindGuess(Find):
    """An endgame in which a reveal is judged by its chance of winning, however it turns out."""

    was_missed = False

    def __init__(self, odds: Odds, task: Paragraph, rng: Random) -> None:
        super().__init__(game_at(odds.position, rng), frozenset(odds.best))
        self.odds, self._task = odds, task

    def task(self) -> list[Page]:
        return [Page("Your move", [self._task], {})]

    def _hint(self, cursor: int) -> list[Page]:
        voice, best = self.voice(), self.odds.best
        name = ("each of " if best[1:] else "") + voice.the(best, GUESS)
        return [voice.page("The best move", self._figures(name, best[0]))]

    def _figures(self, name: str, cell: int) -> Paragraph:
        odds = self.odds
        return [
            f"The mines can lie in {odds.ways} ways.",
            f"{capital(name)} is a mine in {odds.mines[cell] or 'none'} of them.",
            f"With that move and good play, you win in {odds.wins[cell]} of them.",
            "No cell does better." if cell in self.cells else "Another cell wins more often.",
        ]

    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        if flagged:
            return Reply(remark="Reveal a cell. No flag is needed here.")
        self.game.apply(move)
        cell, best = cells[0], self._hint(move.cell)
        mine = self.game.position.number(cell) is None
        figures = self._figures("your cell", cell)
        if cell in self.cells:
            luck = "It was a mine, but that is only bad luck." if mine else "It was safe."
            reply = found_it([Page("Why", [figures], {})])
            reply = reply._replace(remark=f"Right: that is the best move. {luck}")
        else:
            self.was_missed = True
            luck = "It was a mine." if mine else "It was safe, but only by luck."
            reply = missed(Page("Not quite", [[luck], figures], {}), *best)
        return reply if self.subject else reply._replace(mark=None)


class GuidedGuess(FindGuess):
    """An idea's scene: the best guess is argued for, and then asked for."""

    def __init__(self, idea: Idea, rng: Random) -> None:
        position = Position.from_text(re.sub("[a-z]", "#", idea.rows), idea.mines)
        super().__init__(Odds(position), [], rng)
        self._script = idea.script
        self._cell_of = dict(zip(idea.rows.replace(" ", ""), position.grid.cells(), strict=True))

    def task(self) -> list[Page]:
        voice, best, pages = self.voice(), self.odds.best, []

        def name(found: re.Match[str]) -> str:
            return voice.the([self._cell_of[letter] for letter in found[2]], found[1] or GUESS)

        for line in self._script.splitlines():
            title, text = line.split(" | ")
            sentences = re.split(r"(?<=\.) ", _NAMED_CELLS.sub(name, text))
            pages.append(voice.page(title, list(map(capital, sentences))))
        x, y = self.posed.grid.xy(best[0])
        how = f"(type {x} {y})" if voice.spoken else f"with {self.keys.reveal}"
        which = ("one of " if best[1:] else "") + voice.the(best, GUESS)
        pages[-1].paragraphs.append([f"Your move: reveal {which} {how}."])
        return pages

    def read_first(self, cell: int) -> bool:
        return cell not in self.cells

    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        if move.cell not in self.cells:
            return Reply(remark="Reveal a cell that the text asks for.")
        return super()._answer(move, cells, flagged=flagged)
