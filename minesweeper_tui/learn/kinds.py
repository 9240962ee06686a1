"""Each kind of exercise. A move is judged by proof, never by where the mines happen to be."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from minesweeper_tui.coach.cells import example_of, proof, why
from minesweeper_tui.coach.hints import SafeMove, next_move
from minesweeper_tui.engine.game import OPENING_ACTIONS, Action, Game, Move
from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, UNREVEALED
from minesweeper_tui.learn import feedback
from minesweeper_tui.learn.course import CHAPTER_OF, CHAPTERS, LESSONS, Scene, chapter_teaching
from minesweeper_tui.learn.drills import Drill
from minesweeper_tui.learn.exercise import Exercise, Reply, game_at
from minesweeper_tui.learn.offers import cells_of, offers
from minesweeper_tui.learn.schedule import Mark
from minesweeper_tui.play.clicks import action_at
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.game import why_nothing
from minesweeper_tui.wording.hints import cell_pages, example, hint_pages
from minesweeper_tui.wording.pages import MINE, SAFE, Page

FIND_A_GUESS = ["No cell is sure here.", "Find the best guess."]


class _OneStep(Exercise):
    """An exercise that is judged by what could be proved when it was posed."""

    def __init__(self, game: Game, cells: frozenset[int] = frozenset()) -> None:
        super().__init__(game)
        self.cells = cells
        """The moves that it is about."""
        self._analysis = analyze(self.posed)

    def move(self, cell: int, asked: Action) -> Reply:
        game, glyphs = self.game, self.game.position.glyphs
        if asked is Action.CHORD and glyphs[cell] in UNREVEALED:
            return Reply()
        move = Move(action_at(game, cell, asked), cell)
        cells = [c for c in game.targets(move.action, cell) if glyphs[c] in UNFLAGGED]
        return self._judge(move, cells, flagged=asked is Action.FLAG)

    @abstractmethod
    def _judge(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        """Judge a move that would reveal or flag these cells."""

    def _unproved(self, cells: list[int], *, flagged: bool) -> int | None:
        return next((cell for cell in cells if self._analysis.risk(cell) != int(flagged)), None)


class Guided(_OneStep):
    """The argument comes first, and only the moves that it asks for are played. None is a miss."""

    has_hints = False

    def __init__(
        self,
        game: Game,
        cells: frozenset[int],
        step: Step | None,
        scene: Scene,
        shape: Sequence[int] = (),
    ) -> None:
        """With no `step` it is a game's first move. `shape` is marked beside the last words."""
        super().__init__(game, cells)
        self.step, self.action, self._shape = step, scene.action, shape
        self.intro, self.outro = list(scene.intro), list(scene.outro)

    def task(self) -> list[Page]:
        intro = self.keys.adapt(self.intro)
        if self.step is None:
            return [feedback.first_move(self.voice(), intro, sorted(self.cells), self.keys)]
        return feedback.guide(self.voice(), intro, self.step, self.action, self.keys)

    def read_first(self, cell: int) -> bool:
        return cell not in self.cells

    def start(self) -> int:
        """Return a cell near the move, and off the letters."""
        return self._idle_cell(min(self.cells), self.step.places) if self.step else super().start()

    def _judge(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        # The first cell of a game has no proof, and needs none.
        wrong = self._unproved(cells, flagged=flagged) if self.game.started else flagged
        if self.action is Action.CHORD and (move.action is not Action.CHORD or not cells):
            return Reply(remark="Go to the number A first.")
        if wrong and move.cell in self.cells:
            return Reply(remark=feedback.other_key(flagged))
        if wrong or not cells or not self.cells.issuperset(cells):
            return Reply(remark=feedback.elsewhere(self.voice(), self._left_to_play()))
        self.game.apply(move)
        return Reply() if self._left_to_play() and not self.game.over else self._well_done()

    def _left_to_play(self) -> list[int]:
        return sorted(cell for cell in self.cells if self.game.position.glyphs[cell] in UNFLAGGED)

    def _well_done(self) -> Reply:
        voice = self.voice()
        for cell in self._shape:
            if self.posed.number(cell) is None:
                voice.mark([cell], MINE if cell in self._analysis.mines else SAFE)
            else:
                voice.letter(cell)
        said = self.keys.adapt(self.outro) or [["That is the best move here."]]
        return Reply([voice.page("Well done", *said)], right=True)


class Find(_OneStep):
    """The player finds the move alone, and has one try."""

    def hint(self, cursor: int) -> list[Page]:
        self.hinted = True
        return self._hint(cursor)

    def _judge(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        position = self.game.position
        if position.glyphs[move.cell] == FLAGGED:
            return Reply(remark="That mine has its flag.")
        if not cells:
            return Reply(remark=why_nothing(position, move.action, move.cell))
        return self._answer(move, cells, flagged=flagged)

    @abstractmethod
    def _hint(self, cursor: int) -> list[Page]: ...

    @abstractmethod
    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply: ...

    def _miss(self, cell: int, reason: list[Page], *, flagged: bool) -> Reply:
        """Show a way that the mines could lie in which a move fails, and then the right move."""
        voice = self.voice()
        layout = example_of(self.posed, self._analysis, cell, mine=not flagged)
        said = [f"That cell could be {'safe' if flagged else 'a mine'}."]
        first = voice.page("Not quite", said, example(voice, cell, layout) if layout else [])
        return missed(first, *reason)


def missed(*pages: Page) -> Reply:
    return Reply(pages, right=False, mark=Mark.MISS)


def found_it(pages: list[Page]) -> Reply:
    return Reply(pages, right=True, mark=Mark.RIGHT)


class FindMove(Find):
    """A drill of a lesson. With no `card` the idea is not named, and any proved move counts."""

    def __init__(self, drill: Drill, lesson: str, card: str | None, rng: Random) -> None:
        super().__init__(game_at(drill.position, rng), drill.cells)
        self.step, self.subject, self.card = drill.step, lesson, card
        self._chapter = CHAPTER_OF[lesson]

    def task(self) -> list[Page]:
        if self.card is None:
            said = ["Reveal a cell that is sure to be safe, or flag a sure mine."]
        elif self.step.counter:
            said = ["Use the mine counter to find a safe cell."]
        else:
            find = (
                self._chapter.task
                if self.card in CHAPTERS
                else f"Find {LESSONS[self.card].phrase}."
            )
            said = [find, "Reveal one safe cell, or flag one mine."]
        return [Page("Your move", [said], {})]

    def _hint(self, cursor: int) -> list[Page]:
        return hint_pages(self.voice(), SafeMove([self.step], []))[1:]

    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        reason = proof_pages(self.voice(), [self.step], "Why")
        if cell := self._unproved(cells, flagged=flagged):
            if self._analysis.risk(cell) in (0, 1):
                return self._blunder(cell, reason, flagged=flagged)
            return self._miss(cell, reason, flagged=flagged)
        self.game.apply(move)
        if not self.cells.isdisjoint(cells):
            return found_it(reason)
        steps = self._proof_of(cells[0])
        if self.card is None or chapter_teaching(steps).number >= self._chapter.number:
            return found_it(proof_pages(self.voice(), steps, "Why"))
        return Reply([feedback.too_easy(self.voice(), self.step), *reason], right=True)

    def _blunder(self, cell: int, reason: list[Page], *, flagged: bool) -> Reply:
        """Prove a move wrong, unless that takes an idea that is not taught yet."""
        voice, steps = self.voice(), self._proof_of(cell)
        first = feedback.blunder(voice, cell, flagged=flagged)
        if chapter_teaching(steps).number <= self._chapter.number:
            return missed(first, *proof_pages(voice, steps, "Why"))
        first.paragraphs.append([feedback.TOO_HARD])
        return missed(first, *reason)

    def _proof_of(self, cell: int) -> list[Step]:
        """Return the steps that prove a sure cell: by the drill's own idea, if that can."""
        for step in offers(self.posed, self._analysis):
            if cell in cells_of(step, self._analysis) and chapter_teaching([step]) is self._chapter:
                return [step]
        proved = proof(self.posed, self._analysis, cell)
        assert proved is not None
        return proved.steps


class ClearBoard(Exercise):
    """A whole board to clear. A reveal that nothing proves is stopped, and play goes on.

    Flags are the player's own notes, and are never judged.
    """

    whole_board = True

    def task(self) -> list[Page]:
        said = [
            ["Now clear a whole board.", "Look for a number with few covered cells beside it."],
            ["You cannot lose here: the coach stops every guess."],
        ]
        return [Page("Your board", said, {})]

    def move(self, cell: int, asked: Action) -> Reply:
        game, position = self.game, self.game.position
        action = action_at(game, cell, asked)
        if action in OPENING_ACTIONS and (targets := game.targets(action, cell)):
            analysis = analyze(position)
            if unproved := [target for target in targets if analysis.risk(target) != 0]:
                return self._stopped(unproved[0], analysis)
        if not game.apply(Move(action, cell)):
            return Reply(remark=why_nothing(position, action, cell))
        return self._cleared() if game.over else Reply()

    def _stopped(self, cell: int, analysis: Analysis) -> Reply:
        voice, position = self.voice(), self.game.position
        if cell in analysis.mines:
            said = voice.page("Stopped", ["That cell must be a mine."])
            return Reply([said, *cell_pages(voice, why(position, cell))])
        layout = example_of(position, analysis, cell, mine=True)
        way = example(voice, cell, layout) if layout else []
        return Reply([voice.page("Stopped", ["Nothing proves that cell safe."], way)])

    def _cleared(self) -> Reply:
        said = Page("Well done", [["You cleared the board, with no guess."]], {})
        return Reply([said], right=True, notes=[(self.subject, Mark.RIGHT)] if self.subject else ())

    def hint(self, cursor: int) -> list[Page]:
        """Return where to look, and then why."""
        self.hinted = True
        return hint_pages(self.voice(), next_move(self.game.position, cursor))[1:]

    def explain(self, cell: int) -> list[Page]:
        self.hinted = True
        return cell_pages(self.voice(), why(self.game.position, cell))
