"""Today: the player's own mistakes, the ideas that are due, and the next step of the course."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from minesweeper_tui.coach.cells import nearest_safe, proof, why
from minesweeper_tui.coach.hints import hint
from minesweeper_tui.coach.review import judge_guess
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game, Move
from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.engine.position import COVERED, FLAGGED, NUMBERS, UNFLAGGED, Position
from minesweeper_tui.learn import runs
from minesweeper_tui.learn.course import CHAPTER_OF, CHAPTERS, Chapter
from minesweeper_tui.learn.drills import pick
from minesweeper_tui.learn.findings import Moment
from minesweeper_tui.learn.kinds import FIND_A_GUESS, Find, found_it, missed
from minesweeper_tui.learn.puzzles import puzzle
from minesweeper_tui.learn.schedule import RUN, SOLVES, Answer, Learning, Mark, missed_position
from minesweeper_tui.learn.series import PuzzleBoard, new_seed
from minesweeper_tui.learn.symmetry import WAYS, turned
from minesweeper_tui.learn.tutor import Reply, Run, game_at, titled
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.game import count
from minesweeper_tui.wording.hints import cell_pages, hint_pages
from minesweeper_tui.wording.pages import Page, Voice, capital

POSITIONS = 12
"""The most that one sitting practises."""
_MINUTES, _LEEWAY = 10, 2
"""A sitting runs over by so much, if that brings a chapter to its end."""
_POSITION_MINUTES, _PAGE_MINUTES = 0.5, 1
_GAME_MINUTES = {"beginner": 3, "intermediate": 8, "expert": 20}
"""A learner's pace. Like the rest, it is an estimate."""


class OwnPosition(Find):
    """A position from the player's own play, in which a number marks the place of their move.

    Where that move opened a sure mine, the task is to flag. Else it is to reveal the safe cell
    that was nearest, or with none to guess well.
    """

    def __init__(self, game: Game, intro: str, subject: str | None, cell: int | None) -> None:
        super().__init__(game)
        self._intro, self.subject, self._cell = intro, subject, cell
        self._place, self._asked, self._flagging = 0, 0, False
        if cell is None or not (sure := nearest_safe(self.posed, self._analysis, cell)):
            return
        if self.posed.glyphs[cell] == COVERED:
            sure = proof(self.posed, self._analysis, cell) or sure
        if numbers := self.posed.around(sure.cell, NUMBERS):
            self._asked, self._flagging = sure.cell, sure.mine
            self._place = max(numbers, key=lambda at: at in sure.steps[-1].places)
            near = self.posed.around(self._place, UNFLAGGED)
            self.cells = frozenset(c for c in near if self._analysis.risk(c) == int(sure.mine))

    def task(self) -> list[Page]:
        voice = self.voice()
        said = ["Reveal a cell that is sure to be safe."] if self._analysis.safe else FIND_A_GUESS
        return [voice.page("Your move", [self._intro], [self._ask(voice)] if self.cells else said)]

    def _ask(self, voice: Voice) -> str:
        number = voice.number(self._place) if voice.spoken else voice.letter(self._place)
        what = "Flag every sure mine" if self._flagging else "Reveal a safe cell"
        return f"{what} that touches {number if voice.spoken else f'the number marked {number}'}."

    def start(self) -> int:
        if self.cells and self._cell not in self.posed.grid.neighbours(self._place):
            return self._idle_cell(self._place, [self._place])
        return self._cell or super().start()

    def _hint(self, cursor: int) -> list[Page]:
        if self.cells:
            return self._reason(cursor)
        return hint_pages(self.voice(), hint(self.posed, cursor))[1:]

    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        if not (self._analysis.safe or flagged):
            right = judge_guess(self.posed, self._analysis, cells[0]).better is None
            said = "No other guess was clearly better." if right else "There was a better guess."
            first = Page("Right" if right else "Not quite", [[said]], {})
            return Reply([first, *self._reason(move.cell)], right=right)
        if cell := self._unproved(cells, flagged=flagged):
            if self._analysis.risk(cell) not in (0, 1):
                return self._miss(cell, self._reason(move.cell), flagged=flagged)
            first = self._blunder(voice := self.voice(), cell, flagged=flagged)
            return missed(first, *cell_pages(voice, why(self.posed, cell)))
        if self.cells and self.cells.isdisjoint(cells) and not flagged:
            voice = self.voice()
            said = "That cell is safe, but it is not what is asked."
            return Reply([voice.page("Your move", [said], [self._ask(voice)])])
        self.game.apply(move)
        if flagged and not self._flagging:
            return Reply(remark="Yes, that is a mine. Now find a safe cell.")
        if flagged and any(self.game.position.glyphs[cell] != FLAGGED for cell in self.cells):
            return Reply(remark="" if cells[0] in self.cells else "That is a mine too. Go on.")
        return found_it(self._reason(cells[0]))

    def _reason(self, cell: int) -> list[Page]:
        if self.cells:
            sure = proof(self.posed, self._analysis, cell if cell in self.cells else self._asked)
        else:
            sure = nearest_safe(self.posed, self._analysis, cell)
        return proof_pages(self.voice(), sure.steps, "Why") if sure else self._hint(cell)


def positions_due(learning: Learning, today: int) -> int:
    """Return how many right answers would leave nothing due."""
    drills = sum(RUN - learning.of(each.name).run for each in learning.ideas_due(today))
    return len(learning.moments_due(today)) + len(learning.puzzle_misses_due(today)) + drills


class Plan(NamedTuple):
    """One sitting: positions to practise, then a chapter's pages and game, or else puzzles."""

    positions: int
    chapter: Chapter | None
    pages: range
    game: bool
    puzzles: int
    minutes: float

    @property
    def length(self) -> str:
        return f"about {count(max(1, round(self.minutes)), 'minute')}"

    def __str__(self) -> str:
        parts = [f"{count(self.positions, 'position')} to practise"] if self.positions else []
        if chapter := self.chapter:
            pages = f"{count(len(self.pages), 'page')} of chapter {chapter.number}"
            parts += [pages] if self.pages else []
            parts += [f"{chapter.goal} to finish chapter {chapter.number}"] if self.game else []
        parts += [f"{count(self.puzzles, 'puzzle')} at your level"] if self.puzzles else []
        return f"{capital(', then '.join(parts))}."


def plan(learning: Learning, today: int) -> Plan:
    """Return what is due, and as much of the next step as ten minutes hold. A game goes whole."""
    positions = min(positions_due(learning, today), POSITIONS)
    minutes, chapter = positions * _POSITION_MINUTES, learning.next_chapter()
    if chapter is None:
        each = _puzzle_minutes(learning.rung.level)
        puzzles = max(1, round((_MINUTES - minutes) / each))
        return Plan(positions, None, range(0), False, puzzles, minutes + puzzles * each)
    left = range(0) if learning.only_game_left(chapter) else runs.pages_left(chapter, learning)
    # A chapter ends on a whole board: a puzzle, or in `count` a large one with a coach.
    last_page = 10 if chapter.name == "count" else _puzzle_minutes(chapter.puzzle_level or 3)
    pages = left[:0]
    for page in left:
        takes = last_page if page == left[-1] else _PAGE_MINUTES
        if pages and minutes + takes > _MINUTES + _LEEWAY * (page == left[-1]):
            break
        pages, minutes = range(left.start, page + 1), minutes + takes
    # The first chapter's game is its last page.
    game_minutes = _GAME_MINUTES[chapter.goal.level.name]
    fits = pages == left and chapter.number > 1 and minutes + game_minutes <= _MINUTES + _LEEWAY
    game = fits or not left
    return Plan(positions, chapter, pages, game, 0, minutes + game * game_minutes)


def _puzzle_minutes(level: int) -> float:
    return 1 + level / 2


def sitting(
    planned: Plan, load: Callable[[int], Session], learning: Learning, today: int, rng: Random
) -> Run:
    """Return a plan's exercises. Its games are loaded now, since a run may go on in a task."""
    games: list[tuple[Moment, Session]] = []
    for moment in learning.moments_due(today):
        with suppress(InputError):  # one damaged game must not block the others
            games.append((moment, load(moment.game)))
        if len(games) == POSITIONS:
            break
    due = chain(
        _own([(moment, game) for moment, game in games if not moment.pause_ms], learning, rng),
        _puzzle_misses(learning, today, rng),
        _ideas(learning, today, rng),
        _own([(moment, game) for moment, game in games if moment.pause_ms], learning, rng),
    )
    practice = titled("Today: practice", islice(due, POSITIONS))
    if planned.chapter:
        return chain(practice, runs.read(planned.chapter, planned.pages, learning, today, rng))
    return chain(practice, _puzzles(planned.puzzles, learning, rng))


def _puzzles(many: int, learning: Learning, rng: Random) -> Run:
    for number in range(1, many + 1):
        board = PuzzleBoard(puzzle(learning.rung.level, new_seed(rng)), learning)
        board.title = f"Today: puzzle {number} of {many}, level {board.puzzle.level}"
        yield board


def game_begun(chapter: Chapter, today: int) -> Answer:
    """Return the answer by which a day that was spent on a chapter's game counts in the streak."""
    return Answer(f"{chapter.name} game", today, Mark.RIGHT)


def summary(learning: Learning, today: int) -> list[str]:
    """Say what was done today, the streak of days, and what comes back."""
    answers = learning.answers_on(today)
    marks = [a.mark for a in answers if a.subject in CHAPTER_OF or _was_own(a)]
    right, said = marks.count(Mark.RIGHT), []
    if marks:
        said.append(f"Without a hint, you solved {count(right, 'position')}.")
    if pages := learning.pages_on(today):
        said.append(f"You went through {count(pages, 'page')} of the course.")
    if solved := sum(a.subject in SOLVES and a.mark is Mark.RIGHT for a in answers):
        said.append(f"You solved {count(solved, 'puzzle')} with no hint or guess.")
    for chapter in CHAPTERS.values():
        if game_begun(chapter, today) in answers:
            did = "finished" if learning.done(chapter) else "played the game of"
            said.append(f"You {did} chapter {chapter.number}.")
    streak = f"Your streak: {count(learning.day_streak(today), 'day')}."
    return [*said, streak, _what_comes_back(learning, today)]


def _was_own(answer: Answer) -> bool:
    """Tell whether it answers a position of the player's own. A puzzle's miss is no such answer."""
    from_puzzle = answer.mark is Mark.RIGHT and missed_position(answer.subject) is not None
    return from_puzzle or "/" in answer.subject


def _what_comes_back(learning: Learning, today: int) -> str:
    if left := positions_due(learning, today):
        return f"Still to practise: {count(left, 'position')}."
    for days in range(1, 62):
        if due := positions_due(learning, today + days):
            when = "Tomorrow" if days == 1 else f"In {days} days"
            return f"{when}, {count(due, 'position')} will come back."
    return "Nothing needs more practice."


def _ideas(learning: Learning, today: int, rng: Random) -> Run:
    """Yield drills of the ideas that are due, mixed and unnamed, until none is."""
    while due := learning.ideas_due(today):
        yield runs.drill_of(pick(rng, pick(rng, due).lessons), None, learning, rng)


def _puzzle_misses(learning: Learning, today: int, rng: Random) -> Run:
    for subject, position, cell in learning.puzzle_misses_due(today):
        way = pick(rng, WAYS) if learning.of(subject).right else 0
        position, at = turned(position, cell or position.grid.centre, way)
        yield from _posed(position, cell and at, "In a puzzle, you guessed here.", subject, rng)


def _own(games: list[tuple[Moment, Session]], learning: Learning, rng: Random) -> Run:
    """Yield moments of the player's games: as they were, and once answered rightly, turned."""
    for moment, session in games:
        replay = Replay(session)
        replay.seek(moment.move)
        if replay.coming is None:
            continue
        position, cell = replay.game.position, replay.coming.cell
        if learning.of(moment.subject).right:
            position, cell = turned(position, cell, pick(rng, WAYS[1:]))
        slip = f"{'lost' if moment.fatal else 'guessed'} here, though there was a sure move"
        pause = f"needed {count(round(moment.pause_ms / 1000), 'second')} here"
        said = f"In game {moment.game}, you {pause if moment.pause_ms else slip}."
        yield from _posed(position, cell, said, moment.subject, rng)


def again(position: Position, cell: int, rng: Random) -> Run:
    """Yield a lost position as an exercise that is not scored."""
    said = "This is the board before your last move."
    return titled("Try again", _posed(position, cell, said, None, rng))


def _posed(
    position: Position, cell: int | None, said: str, subject: str | None, rng: Random
) -> Run:
    """Yield a position of the player's own without its unproved flags, unless it is too large."""
    analysis, glyphs = analyze(position), bytearray(position.glyphs)
    for each in find_all(position.glyphs, FLAGGED):
        if analysis.risk(each) != 1:
            glyphs[each] = COVERED
    if analysis.exact:
        game = game_at(Position(position.grid, position.mines, bytes(glyphs)), rng)
        yield OwnPosition(game, said, subject, cell)
