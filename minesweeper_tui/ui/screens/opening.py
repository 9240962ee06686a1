"""The screens that a key opens from the game."""

from collections.abc import Sequence

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.results import Assist
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.ui.keys import DEFAULT_BINDINGS, Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.learn.course import train_on, try_again
from minesweeper_tui.ui.screens.menu import MenuScreen
from minesweeper_tui.ui.screens.pause import PauseScreen
from minesweeper_tui.ui.screens.replay import watch_again
from minesweeper_tui.ui.screens.study.board import open_study
from minesweeper_tui.ui.screens.study.draft import before_any_loss


def open_screen(model: Model, command: Command, steps: Sequence[Step]) -> None:
    """Open the screen that a command asks for. `steps` are those of the proof on show."""
    game = model.session.game
    match command:
        case Command.MENU:
            model.open(MenuScreen())
        case Command.PAUSE if not game.over:
            model.open(PauseScreen())
        case Command.REVIEW if game.over:
            watch_again(model, model.session)
        case Command.TRAIN if steps:
            train_on(model, steps)
        # Take-up used to train here, so a key that a player bound to it still does.
        case Command.TAKE_UP if steps and model.keymap.keys(command) != DEFAULT_BINDINGS[command]:
            train_on(model, steps)
        case Command.STUDY:
            if game.started:
                model.session.assist(Assist.STUDY)
            open_study(model, before_any_loss(game), model.session.cursor)
        case Command.TAKE_UP | Command.RETRY if game.outcome is Outcome.LOST:
            before, fatal = game.before_last_move()
            try_again(model, before, fatal.cell)
