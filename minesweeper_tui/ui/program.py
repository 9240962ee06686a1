"""The interface as a whole: start it, give it an event, ask it for a frame."""

from minesweeper_tui.play.options import Options
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.chrome import draw_progress
from minesweeper_tui.ui.events import Click, Done, Event, Key, Paste, Progress, Resize, Tick, Wheel
from minesweeper_tui.ui.frame import Frame, wrap
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.play import begin
from minesweeper_tui.ui.styles import Style

MIN_WIDTH, MIN_HEIGHT = 20, 8


def start(options: Options) -> Model:
    model = Model(Session(options), Keymap())
    begin(model, model.session)
    return model


def update(model: Model, event: Event) -> None:
    task = model.task
    match event:
        case Tick():
            model.now = event.now
        case Resize():
            model.width, model.height = event
        case Progress() if task:
            task.progress = event.done
        case Done() if task:
            model.task = None
            task.then(event.result)
        case Key() if task and task.progress is not None and _interrupts(model, event.name):
            model.task, model.quit = None, event.name != "esc"
            model.backlog.clear()
            model.screen.cancelled()
        case _:
            model.backlog.append(event)
    _settle(model)
    while model.backlog and not (model.task or model.quit):
        _input(model, model.backlog.popleft())
        _settle(model)


def view(model: Model) -> Frame:
    frame = Frame(model.width, model.height)
    if _fits(model):
        model.screen.view(model, frame)
        if model.task and model.task.progress is not None:
            draw_progress(frame, model.task.label, model.task.progress)
        return frame
    text = f"Window too small: it needs {MIN_WIDTH}x{MIN_HEIGHT}."
    for row, line in enumerate(wrap([(text, Style.STRONG)], model.width)):
        frame.write(0, row, line)
    return frame


def next_change(model: Model) -> float | None:
    """Seconds until the frame changes by itself, or None if it never will."""
    clock = model.session.clock
    waits = [1 - clock.seconds % 1 if clock.running else None]
    waits.append(model.screen.next_change(model) if _fits(model) and not model.task else None)
    return min((max(wait, 0) for wait in waits if wait is not None), default=None)


def _fits(model: Model) -> bool:
    return model.width >= MIN_WIDTH and model.height >= MIN_HEIGHT


def _interrupts(model: Model, key: str) -> bool:
    return key == "esc" or model.keymap.commands.get(key) is Command.QUIT


def _settle(model: Model) -> None:
    if _fits(model):
        model.screen.settle(model)
    model.session.tick(model.now, visible=_fits(model) and model.screen.shows_board)


def _input(model: Model, event: Event) -> None:
    match event:
        case Key():
            _key(model, event.name)
        case Click() if _fits(model):
            model.screen.click(model, event)
        case Wheel() if _fits(model):
            model.screen.wheel(model, event)
        case Paste() if _fits(model):
            model.screen.paste(model, event.text)


def _key(model: Model, name: str) -> None:
    if _fits(model) and model.screen.key(model, name):
        return
    command = model.keymap.commands.get(name)
    if command is Command.QUIT:
        model.quit = True
    elif command is not None and _fits(model):
        model.screen.command(model, command)
