"""What the play screen shows round the board: the status, the text, a race and the result."""

from minesweeper_tui.engine.board import measure
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.session import Rival, Session
from minesweeper_tui.ui.board.advice import Advice
from minesweeper_tui.ui.board.panel import counter, fits, meter, progress
from minesweeper_tui.ui.board.screen import Panel, notice_lines
from minesweeper_tui.ui.frame import TIE, Line, Style
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.wording.game import (
    clock_text,
    race_result,
    race_table,
    ranking,
    scores,
    seconds_text,
    title,
)

_FLOURISH_SECONDS = 0.7
_NAME, _WIDEST = 6, 50


class Ending:
    """The result of a game that has just ended."""

    def __init__(self, model: Model, session: Session) -> None:
        self.session, self.result = session, session.final_result()
        self.won = self.result.outcome is Outcome.WON
        # A win that was undone and made again is not announced twice.
        is_new = self.won and self.result.ms == session.ms and not session.end_undone
        self.rank = model.store.rank(session) if is_new else None
        self.worst = None
        """In a race that is won, the most time that was lost at one place, and that cell."""
        if self.won and session.rival:
            from minesweeper_tui.play.replay import worst_place

            self.worst = worst_place(session, session.rival)
        self._plain = model.newcomer
        self._go_on = model.keymap.first(Command.NEW)
        self._began = model.now if self.won and model.settings.flourish else None

    def flourish(self, now: float) -> float | None:
        """How far the flourish has come, from 0 to 1, while it plays."""
        done = 1 if self._began is None else (now - self._began) / _FLOURISH_SECONDS
        return done if done < 1 else None

    def lines(self, width: int) -> list[Line]:
        """Return the result, and for a win, how its time stands."""
        if not self.won:
            bbbv, solved, _ = self.result.measures
            lost: Line = [("You lose.", Style.BAD)]
            if 3 * solved > bbbv and self.result.ms and not self._plain:
                time = seconds_text(self.result.ms * bbbv / solved).replace(" ", TIE)
                lost.append((f"  You were heading for {time}.", Style.QUIET))
            return [lost]
        if rival := self.session.rival:
            return self._race_lines(rival, width)
        best = self.rank is not None and self.rank.place == 1
        won: Line = [("You win!", Style.GOOD), (f"  {seconds_text(self.result.ms)}", Style.STRONG)]
        won += [(f"   {each.replace(' ', TIE)}", Style.QUIET) for each in scores(self.result)]
        lines = [won]
        if text := ranking(self.session, self.rank):
            lines.append([(text, Style.GOOD if best else Style.TEXT)])
        if self.session.finishes and self.session.result == self.result:
            done = f"That finishes {self.session.finishes}. Press {self._go_on} to go on."
            lines.insert(1, [(done, Style.GOOD)])
        return lines

    def _race_lines(self, rival: Rival, width: int) -> list[Line]:
        rows = (row.ljust(width).replace(" ", TIE) for row in race_table(rival, self.result, width))
        verdict: Line = [(f"You win! {race_result(rival, self.result.ms)}", Style.GOOD)]
        lines: list[Line] = [verdict, [(" ".join(rows), Style.TEXT)]]
        if self.worst:
            lost, place = seconds_text(self.worst[0]), self.session.grid.name(self.worst[1])
            lines.append([(f"You lost most time at {place}: {lost}.", Style.TEXT)])
        return lines


def game_panel(model: Model, advice: Advice, ending: Ending | None, note: Line) -> Panel:
    session, game = model.session, model.session.game
    gauges = [counter(game)]
    if model.settings.show_clock or game.over:
        gauges.append(("Time", clock_text(session.clock.seconds)))
    timed = ["timed as quick play"] if session.quick else []
    mode = ["quick play"] if model.settings.quick else timed
    lines = _text(model, advice, ending, note) or _welcome(model)
    keys = [] if game.over else advice.train_keys()
    return Panel(
        title(session) + mode, gauges, lines, keys, None if session.rival else progress(game)
    )


def _text(model: Model, advice: Advice, ending: Ending | None, note: Line) -> list[Line]:
    """Return the paragraphs: a result or a race, notices, the last key's note, and the coach."""
    box = advice.pane.geometry.text
    lines = notice_lines(model)
    if note:
        lines.append(note)
    coach = advice.lines(title=not ending)
    if ending:
        lines = ending.lines(box.width) + lines
    elif model.session.game.layout and not coach and (rival := model.session.rival):
        lines = [_meters(model.session, rival, box.width), *lines]
    # A proof shows whole, or else waits behind the note.
    lines = lines if note and not fits(box, lines + coach) else lines + coach
    lost_first_game = model.newcomer and model.session.game.outcome is Outcome.LOST
    with_offer = [*lines, _learn_line(model, "Stuck?")]
    return with_offer if lost_first_game and fits(box, with_offer) else lines


def _learn_line(model: Model, lead: str) -> Line:
    return [(f"{lead} Press {model.keymap.first(Command.MENU)} and choose Today.", Style.QUIET)]


def _welcome(model: Model) -> list[Line]:
    if model.session.game.log:
        return []
    reveal = model.keymap.first(Command.REVEAL)
    if model.newcomer:
        text = f"Reveal every cell that hides no mine. Press {reveal} to begin."
        return [[(text, Style.STRONG)], _learn_line(model, "New to Minesweeper?")]
    safe = " The first one is always safe." if model.session.first_is_safe else ""
    return [[(f"Press {reveal} to reveal a cell.{safe}", Style.QUIET)]]


def _meters(session: Session, rival: Rival, width: int) -> Line:
    """Return each player's share of the 3BV, in one paragraph so that no gap comes between."""
    bbbv, solved, _ = measure(session.game.board)
    room = min(width, _WIDEST) - _NAME
    line: Line = []
    for name, done in ("You", solved), ("Rival", rival.solved_at(session.ms)):
        line += [(name.ljust(_NAME, TIE), Style.TEXT), *meter(room, done / bbbv)]
        line.append((f"{TIE * (width - _WIDEST)} ", Style.QUIET))
    return line
