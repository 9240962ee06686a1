"""Each kind of exercise. A move is judged by proof, never by where the mines happen to be."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from minesweeper_tui.coach.cells import example_of, nearest_safe, proof, why
from minesweeper_tui.coach.hints import SafeMove, hint, hint_from
from minesweeper_tui.coach.review import judge_guess
from minesweeper_tui.engine.game import OPENING_ACTIONS, Action, Game, Move, WinRule
from minesweeper_tui.engine.grid import find_all, grid_of, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import COVERED, FLAGGED, NUMBERS, UNFLAGGED, UNREVEALED
from minesweeper_tui.learn import course
from minesweeper_tui.learn.course import Lesson, Scene, chapter_teaching
from minesweeper_tui.learn.drills import Drill
from minesweeper_tui.learn.offers import along_wall, cells_of, offers, shortest
from minesweeper_tui.learn.schedule import Mark
from minesweeper_tui.learn.tutor import Exercise, Reply, game_at, other_key
from minesweeper_tui.play.clicks import action_at, single_move, unfinished_numbers
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.knowledge import distance
from minesweeper_tui.wording.arguments import proof_pages, step_pages, topic
from minesweeper_tui.wording.game import listed, why_nothing
from minesweeper_tui.wording.hints import cell_pages, example, hint_pages
from minesweeper_tui.wording.pages import MINE, SAFE, Page, Paragraph, Voice, capital

FIND_A_GUESS = ["No cell is sure here.", "Find the best guess."]
_MOVES_TO_A_TIP, _NEARBY = 4, 3
_TIPS = {
    "A large board": (
        "Its mines are as dense as an Expert game's. Start at the edge of the open area.",
        "You cannot lose here: a cell opens only if the numbers prove it safe.",
    ),
    "Where to look next": (
        "Look beside your last move: each new flag or number changes its neighbours.",
        "Follow the edge of the open area for as long as it gives you moves.",
    ),
    "Chords save time": (
        "When a number has all its flags, reveal the number itself: its other cells all open.",
    ),
    "Getting around": (course.TO_NUMBERS, "Use it when you have lost your place."),
    "Leave it for later": (
        "When the numbers near you give no easy move, look somewhere else.",
        "A hard spot often turns easy when you reach it from another side.",
    ),
    "Two numbers": (
        "When no single number anywhere decides a cell, it takes two.",
        "Look for two numbers that share cells, as in the 1-1 and 1-2 patterns.",
    ),
    "Cleared: a medium board": (
        "An easy board needs only one number at a time. A medium one sometimes needs two.",
        "A hard one sometimes needs three or more. Difficulty does not depend on size.",
    ),
}


class _OneStep(Exercise):
    """An exercise that is judged by what could be proved when it was posed."""

    def __init__(self, game: Game, cells: frozenset[int] = frozenset()) -> None:
        super().__init__(game)
        self.cells = cells
        """The moves that it is about."""
        self._analysis = analyze(self.posed)

    @property
    def _mines(self) -> list[int]:
        return sorted(self.cells.intersection(self._analysis.mines))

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

    def __init__(self, lesson: Lesson, scene: Scene, _rng: Random) -> None:
        """Set up the board that a scene draws, with the lesson's step at its number A."""
        rows = scene.board.split()
        grid = grid_of(rows, "*F#.A+")
        letters = grid.bordered("".join(rows).encode())
        game = Game.on(Layout(grid, letters.translate(selector(b"*F"))), WinRule.CLEAR)
        for letter, action in zip(b"F.A", (Action.FLAG, Action.REVEAL, Action.REVEAL), strict=True):
            for cell in find_all(letters, letter):
                game.apply(Move(action, cell))
        super().__init__(game, frozenset(find_all(letters, ord("+"))))
        chapter = course.CHAPTER_OF[lesson.name]
        opens_chapter = chapter.number > 1 and scene is chapter.lessons[0].scenes[0]
        self._intro = [[chapter.idea], *scene.intro] if opens_chapter else scene.intro
        self._outro, self.action = scene.outro, scene.action
        self.step: Step | None = None
        """A game's first move has none."""
        self._shape: Sequence[int] = ()
        """The pattern's cells, which are marked beside the last words."""
        if self.cells:
            return
        steps = (lesson.find or offers)(self.posed, self._analysis)
        steps = [step for step in steps if step.pattern == lesson.pattern]
        step = self.step = next(each for each in steps if letters.index(b"A") in each.places)
        # Along a wall, the pattern is played from both ends.
        whole = steps if along_wall(step) else [step]
        self.cells = frozenset(cell for each in whole for cell in cells_of(each, self._analysis))
        if lesson.pattern:
            marked = self.cells.union(*(each.places for each in whole)).difference(step.places)
            self._shape = (*step.places, *sorted(marked))

    def task(self) -> list[Page]:
        voice, step, intro = self.voice(), self.step, self.keys.adapt(self._intro)
        if step is None:
            return [voice.page("The rules", *intro, *self._first_move(voice))]
        if along_wall(step):
            return [self._whole_row(voice, step)]
        title = capital(topic(step) if step.pattern or len(step.places) > 1 else "one number")
        pages = step_pages(voice, step, title, only_clues=True)
        pages[0].paragraphs[:0] = intro
        if step.pattern and not step.counter:
            pages[-1].paragraphs.pop()  # the title has named the pattern already
        if self.action is not Action.CHORD:
            move = self._asked(voice, step.mines, step.safe)
        elif voice.spoken:
            move = f"reveal {voice.number(step.places[0])} itself{self._how(step.places)}"
        else:
            move = f"go to {voice.letter(step.places[0])} itself, and press {self.keys.reveal}"
        pages[-1].paragraphs.append([f"Your move: {move}."])
        return pages

    def _first_move(self, voice: Voice) -> list[Paragraph]:
        keys, cells = self.keys, sorted(self.cells)
        if voice.spoken:
            return [[f"Your move: {self._asked(voice, [], cells)}."]]
        arrows = "arrow keys" if keys.arrows == "arrows" else f"keys {keys.arrows}"
        move = f"Move it to {voice.the(cells, SAFE)} with the {arrows}, and press {keys.reveal}."
        return [["The framed cell is your cursor."], [move, "Or click there."]]

    def _whole_row(self, voice: Voice, step: Step) -> Page:
        """Return the page that shows a pattern along a wall, from both of its ends at once."""
        mines, safe = self._mines, sorted(self.cells.difference(self._mines))
        (first, second), digits = step.places, str(step.pattern).split("-")
        row = [first + (second - first) * index for index in range(len(digits))]
        names = list(map(voice.position.grid.name if voice.spoken else voice.letter, row))
        ends = f"{names[0]} and {names[1]} make a 1-2 pattern. So do {names[-1]} and {names[-2]}."
        said = [f"{listed(names)} are the numbers {listed(digits)}.", ends]
        found = [
            f"Each 1-2 gives one mine, so {voice.the(mines, MINE)} are mines.",
            f"The numbers need no more, so {voice.the(safe, SAFE)} are safe.",
        ]
        move = [f"Your move: {self._asked(voice, mines, safe)}."]
        return voice.page(capital(topic(step)), said, found, move)

    def _asked(self, voice: Voice, mines: Sequence[int], safe: Sequence[int]) -> str:
        moves = [f"flag {voice.the(mines, MINE)}{self._how(mines, flag=True)}"] if mines else []
        moves += [f"reveal {voice.the(safe, SAFE)}{self._how(safe)}"] if safe else []
        return listed(moves)

    def _how(self, cells: Sequence[int], *, flag: bool = False) -> str:
        """Say which key makes a move or, if spoken, what to type for its first cell."""
        key = self.keys.flag if flag else self.keys.reveal
        if not self.keys.spoken:
            return f" with {key}"
        x, y = self.posed.grid.xy(cells[0])
        return f" (type {f'{key} {x} {y}'.strip()}{', and so on' if cells[1:] else ''})"

    def read_first(self, cell: int) -> bool:
        return cell not in self.cells

    def start(self) -> int:
        """Return a cell near the move, and off the letters."""
        return self._idle_cell(min(self.cells), self.step.places) if self.step else super().start()

    def _judge(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        # The first cell of a game has no proof, and needs none.
        wrong = self._unproved(cells, flagged=flagged) if self.game.started else flagged
        if self.action is Action.CHORD and (move.action is not Action.CHORD or not cells):
            return Reply(remark="Make this move on the number A itself.")
        if wrong and move.cell in self.cells:
            return Reply(remark=other_key(flagged))
        if wrong or not cells or not self.cells.issuperset(cells):
            spoken = f"Play {self.voice().the(self._left_to_play(), SAFE)} first."
            signs = {MINE if cell in self._mines else SAFE for cell in self._left_to_play()}
            seen = f"Go to a cell marked {' or '.join(sorted(signs, reverse=True))} first."
            return Reply(remark=spoken if self.keys.spoken else seen)
        self.game.apply(move)
        if self._left_to_play() and not self.game.over:
            return Reply(remark="Good. Now do the rest.")
        return self._well_done()

    def _left_to_play(self) -> list[int]:
        return sorted(cell for cell in self.cells if self.game.position.glyphs[cell] in UNFLAGGED)

    def _well_done(self) -> Reply:
        voice = self.voice()
        for cell in self._shape:
            if self.posed.number(cell) is None:
                voice.mark([cell], MINE if cell in self._analysis.mines else SAFE)
            else:
                voice.letter(cell)
        return Reply([voice.page("Well done", *self.keys.adapt(self._outro))], right=True)


class Find(_OneStep):
    """The player finds the move alone, and has one try."""

    def hint(self, cursor: int) -> list[Page]:
        self.hinted = True
        return self._hint(cursor)

    def _judge(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        position = self.game.position
        if position.glyphs[move.cell] == FLAGGED:
            return Reply(remark="That mine is already flagged.")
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

    def _blunder(self, voice: Voice, cell: int, *, flagged: bool) -> Page:
        """Return the page for a move that fails however the mines lie."""
        sign, state = (SAFE, "safe") if flagged else (MINE, "a mine")
        return voice.page("Not quite", [f"That cell, {voice.sign([cell], sign)}, is {state}."])


def missed(*pages: Page) -> Reply:
    return Reply(pages, right=False, mark=Mark.MISS)


def found_it(pages: list[Page]) -> Reply:
    return Reply(pages, right=True, mark=Mark.RIGHT)


class FindMove(Find):
    """A position that needs a lesson's idea. Any proved move is right, as none is easier."""

    advice: Sequence[Paragraph] = ()
    """What is said before the task."""

    def __init__(self, drill: Drill, lesson: str, card: str | None, rng: Random) -> None:
        """The task names the lesson or the chapter of the `card`, and with none, no idea."""
        super().__init__(game_at(drill.position, rng), drill.cells)
        self.step, self.subject, self.card = drill.step, lesson, card
        self._named, self._chapter = card, course.CHAPTER_OF[lesson]

    def task(self) -> list[Page]:
        return [Page("Your move", [*self.keys.adapt(self.advice), self._asked()], {})]

    def _asked(self) -> Paragraph:
        if self._named is None:
            return ["Reveal a cell that must be safe, or flag one that must be a mine."]
        lesson = None if self._named in course.CHAPTERS else course.LESSONS[self._named]
        find = f"Find {lesson.phrase}." if lesson and lesson.shape else self._chapter.task
        return [find, "Reveal one safe cell, or flag one mine."]

    def _hint(self, cursor: int) -> list[Page]:
        return hint_pages(self.voice(), SafeMove([self.step], []))[1:]

    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        voice = self.voice()
        if not (cell := self._unproved(cells, flagged=flagged)):
            self.game.apply(move)
            steps = self._proof_of(cells[0]) if self.cells.isdisjoint(cells) else [self.step]
            return found_it(proof_pages(voice, steps, "Why"))
        if self._analysis.risk(cell) in (0, 1):
            steps = self._proof_of(cell)
            if chapter_teaching(steps).number <= self._chapter.number:
                first = self._blunder(voice, cell, flagged=flagged)
                return missed(first, *proof_pages(voice, steps, "Why"))
        return self._miss(cell, proof_pages(voice, [self.step], "A sure move"), flagged=flagged)

    def _proof_of(self, cell: int) -> list[Step]:
        """Return the steps that prove a sure cell: by the drill's own idea, if that can."""
        for step in offers(self.posed, self._analysis):
            if cell in cells_of(step, self._analysis) and chapter_teaching([step]) is self._chapter:
                return [step]
        proved = proof(self.posed, self._analysis, cell)
        assert proved is not None
        return proved.steps


class FindRow(FindMove):
    """A pattern along a wall, to be found as a whole: both of its mines must be flagged."""

    def _asked(self) -> Paragraph:
        return [f"Find the {self.step.pattern} pattern, and flag both of its mines."]

    def _hint(self, cursor: int) -> list[Page]:
        voice = self.voice()
        return [voice.page("Hint", [f"The pattern's mines are {voice.the(self._mines, MINE)}."])]

    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        if self._unproved(cells, flagged=flagged):
            return super()._answer(move, cells, flagged=flagged)
        if not flagged:  # its number would prove more than the exercise is judged by
            return Reply(remark="That is safe. Now flag the mines.")
        self.game.apply(move)
        if any(self.game.position.glyphs[cell] != FLAGGED for cell in self._mines):
            return Reply(remark="That is a mine. Go on.")
        return found_it(proof_pages(self.voice(), [self.step], "Why"))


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


class ClearBoard(Exercise):
    """A whole board to clear. A reveal that nothing proves is stopped, and play goes on.

    Flags are the player's own notes, and are never judged.
    """

    whole_board = True

    def task(self) -> list[Page]:
        said = [
            ["Now clear a whole board.", "Look for a number with few covered cells beside it."],
            ["You cannot lose here: a cell opens only if the numbers prove it safe."],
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
        """Return where to look, and then why, by the earliest chapter that gives a move."""
        self.hinted = True
        position = self.game.position
        analysis = analyze(position)
        found = hint_from(position, analysis, cursor, or_mine=True)

        def difficulty(step: Step) -> tuple[int, int]:
            far = distance(position.grid, min(step.safe + step.mines), cursor)
            return chapter_teaching([step]).number, far

        told = found.steps if isinstance(found, SafeMove) and not found.wrong_flags else []
        if told and chapter_teaching(told).number > 1:
            steps = shortest(position, analysis)
            found = SafeMove([min(steps, key=difficulty)], []) if steps else found
        return hint_pages(self.voice(), found)[1:]

    def explain(self, cell: int) -> list[Page]:
        self.hinted = True
        return cell_pages(self.voice(), why(self.game.position, cell))


class LargeBoard(ClearBoard):
    """A first large board. Each tip comes once, when it applies, and stays until the next."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._tip, self._told, self._moves = "A large board", set[str](), 0

    def task(self) -> list[Page]:
        return [Page(self._tip, self.keys.adapt([[each] for each in _TIPS[self._tip]]), {})]

    def move(self, cell: int, asked: Action) -> Reply:
        reply = super().move(cell, asked)
        if reply != Reply():
            return reply
        self._moves += 1
        due = [tip for tip, now in self._moments(cell).items() if now and tip not in self._told]
        if not due or (self._moves < _MOVES_TO_A_TIP and due[0] != "Two numbers"):
            return reply
        self._tip, self._moves = due[0], 0
        self._told.add(self._tip)
        return Reply(self.task())

    def _moments(self, cell: int) -> dict[str, bool]:
        """Tell which tips apply after a move on a cell, the most pressing first."""
        position, grid = self.game.position, self.game.grid
        numbers = list(find_all(unfinished_numbers(position), 1))
        easy = {at: move for at in numbers if (move := single_move(position, at))}
        near = [at for at in numbers if distance(grid, at, cell) <= _NEARBY]
        return {
            "Two numbers": not easy,
            "Leave it for later": bool(easy and near) and easy.keys().isdisjoint(near),
            "Where to look next": bool(easy),
            "Chords save time": Action.CHORD in easy.values(),
            "Getting around": bool(easy),
        }

    def _cleared(self) -> Reply:
        self._tip = "Cleared: a medium board"
        return super()._cleared()._replace(pages=self.task())
