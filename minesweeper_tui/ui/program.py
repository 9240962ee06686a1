"""The interface as a whole: start it, give it an event, ask it for a frame."""

from collections.abc import Callable

from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.ui import events
from minesweeper_tui.ui.chrome import PlacedHint, draw_key_line, place_keys, progress_hints
from minesweeper_tui.ui.frame import Frame, Style, wrap
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Task
from minesweeper_tui.ui.playing.pause import PauseScreen, StartScreen
from minesweeper_tui.ui.screens.play import PlayScreen

MIN_WIDTH, MIN_HEIGHT = 20, 8
_FOCUS_CLICK_SECONDS = 0.25


def start(model: Model) -> None:
    """Show a new model's game."""
    model.begin(model.session)
    _settle(model)


def update(model: Model, event: events.Event) -> None:
    """Change the model by one event. Input waits in the backlog while a task is in hand."""
    task = model.task
    if isinstance(event, events.Click) and _slow_task(model):
        event = events.Key("esc") if _clicked_key(model, event) == "esc" else event
    _attempt(model, _take, model, event)
    if not isinstance(event, events.Key) or task:
        _settle(model)
    while model.backlog and not (model.task or model.quit):
        _attempt(model, _input, model, model.backlog.popleft())
        _settle(model)


def _attempt(model: Model, step: Callable[..., None], *arguments: object) -> None:
    """Take a step. If it cannot be done, as when the store refuses, the screen says why."""
    try:
        step(*arguments)
    except InputError as error:
        model.screen.refused(f"Sorry, {error}.")


def _take(model: Model, event: events.Event) -> None:
    """Act on news from the loop, and queue the player's input."""
    task = model.task
    match event:
        case events.Tick():
            model.now, model.today = event.now, event.day
        case events.Resize():
            model.width, model.height = event.width, event.height
        case events.Notice():
            model.notices.append(printable(event.text))
            model.noticed = model.now
        case events.Working() if task:
            task.progress = event.done
        case events.Done() if task:
            model.task = None
            task.then(event.result)
        case events.Key() if _slow_task(model) and _interrupts(model, event.name):
            model.task, model.quit = None, event.name != "esc"
            model.backlog.clear()
            model.screen.refused("Cancelled.")
        case events.Focus():
            _focus(model, gained=event.gained)
        case events.Click() if model.now < model.clicks_from:
            pass
        case _ if isinstance(event, events.Input):
            model.backlog.append(event)


def _focus(model: Model, *, gained: bool) -> None:
    if gained:
        model.clicks_from = model.now + _FOCUS_CLICK_SECONDS
        if isinstance(model.screen, PauseScreen) and model.screen.until_focus:
            model.close()
    elif model.session.clock.running:
        model.open(pause := PauseScreen())
        model.question, pause.until_focus = None, True


def view(model: Model) -> Frame:
    """Return the frame to show."""
    frame = Frame(model.width, model.height)
    if not _fits(model):
        text = f"Window too small: it needs {MIN_WIDTH}x{MIN_HEIGHT}."
        for row, line in enumerate(wrap([(text, Style.STRONG)], model.width)):
            frame.write(0, row, line)
        return frame
    model.screen.view(model, frame)
    draw_key_line(frame, _key_line(model))
    return frame


def _key_line(model: Model) -> list[PlacedHint]:
    """Lay out the bottom row: a slow task's progress, a question's answers, or the screen's."""
    keymap, width, question = model.keymap, model.width, model.question
    if task := _slow_task(model):
        return place_keys(keymap, progress_hints(task.label, task.progress or 0), width)
    placed = place_keys(keymap, tuple(model.screen.key_line(model)), width)
    if question is None:
        return placed
    # The hint that raised the question stays where it is, so that a second click confirms.
    again = keymap.first(question.again) if question.again else None
    answers = (Command.MENU, "no"), (question.again or Command.YES, "yes")
    return [hint for hint in placed if hint.name == again] or place_keys(keymap, answers, width)


def _clicked_key(model: Model, click: events.Click) -> str | None:
    """The key that a click presses, if it is on a hint of the key line."""
    if click.button != "left" or click.row != model.height - 1 or not _fits(model):
        return None
    return next((key for hint in _key_line(model) if (key := hint.key_at(click.column))), None)


def next_change(model: Model) -> float | None:
    """Seconds until the frame changes by itself, or None if it never will."""
    clock = model.session.clock
    waits = [1 - clock.seconds % 1 if clock.running else None]
    waits.append(model.screen.next_change(model) if _fits(model) and not model.task else None)
    return min((max(wait, 0) for wait in waits if wait is not None), default=None)


def _fits(model: Model) -> bool:
    return model.width >= MIN_WIDTH and model.height >= MIN_HEIGHT


def _slow_task(model: Model) -> Task | None:
    task = model.task
    return task if task and task.progress is not None else None


def _interrupts(model: Model, key: str) -> bool:
    return key == "esc" or model.keymap.commands.get(key) is Command.QUIT


def _settle(model: Model) -> None:
    """Let the screen on top, and the clock, catch up with what has just happened."""
    if not model.screens:
        model.open(PlayScreen(model))
        session = model.session
        # A board that is opened for the player must not be read before its clock runs.
        if session.options.start or (session.game.started and not session.resumed):
            model.open(StartScreen())
    if _fits(model):
        _attempt(model, model.screen.settle, model)
    model.session.tick(model.now, visible=_fits(model) and model.screen.shows_board)


def _input(model: Model, event: events.Input) -> None:
    if model.screen.shows_board:
        model.drop_read_notices()
    if isinstance(event, events.Click) and (key := _clicked_key(model, event)):
        event = events.Key(key)
    if isinstance(event, events.Click | events.Paste):
        model.question = None
    match event:
        case events.Key():
            _key(model, event.name)
        case events.Click() if _fits(model):
            model.screen.click(model, event)
        case events.Drag():
            model.mouse_releases = True
            model.screen.drag(model, event)
        case events.Release():
            model.mouse_releases = True
            model.screen.release(model, event)
        case events.Wheel() if _fits(model):
            model.screen.wheel(model, event)
        case events.Paste() if _fits(model):
            model.screen.paste(model, event.text)


def _key(model: Model, name: str) -> None:
    """Give a key to the open question, else to the screen: as typed, or as its command."""
    command = model.keymap.commands.get(name)
    question, model.question = model.question, None
    if question and command is not Command.QUIT:
        if command and command in (Command.YES, question.again):
            question.then()
    elif _fits(model) and model.screen.key(model, name):
        pass
    elif command is Command.QUIT:
        if not (_fits(model) and any(each.holds_back_quit(model) for each in model.screens[::-1])):
            model.quit = True
    elif command is Command.HELP and _fits(model):
        from minesweeper_tui.ui.screens.help import open_or_close_help

        open_or_close_help(model)
    elif command is not None and _fits(model):
        model.screen.command(model, command)
