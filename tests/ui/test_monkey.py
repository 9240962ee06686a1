import time
from contextlib import closing
from random import Random

import pytest

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click, Drag, Key, Paste, Release, Resize, Tick, Wheel
from minesweeper_tui.ui.frame import Style
from minesweeper_tui.ui.screens.custom import CustomScreen
from minesweeper_tui.ui.screens.play import PlayScreen
from minesweeper_tui.ui.screens.study import StudyScreen
from tests.support.monkey import KEYS, random_size
from tests.support.player import Player
from tests.support.ways import WAYS_IN
from tests.tools.staging import played

PASTES = [
    *("4x3:1,2,mf7b", "q f\x1b[2J\n", "12", "11##\n####\n####"),
    *("4x3x3\n11##\n#F?#\n####", "3x2x2\n1M#\n###", "8##\n###"),
]


def random_event(rng, model):
    roll = rng.random()
    if roll < 0.65:
        key = rng.choice(KEYS)
        # Huge custom boards are no different, only slow.
        return Key(
            "backspace"
            if isinstance(model.screen, CustomScreen)
            and key.isdigit()
            and len(model.screen.values[model.screen.selected]) > 1
            else key
        )
    if roll < 0.87:
        button = rng.choice(["left", "middle", "right"])
        spot = rng.randint(0, model.width), rng.randint(0, model.height)
        return rng.choice([Click(button, *spot), Release(button, *spot), Drag(*spot)])
    if roll < 0.90:
        return Wheel(rng.randint(-1, 1), rng.randint(-1, 1))
    if roll < 0.91:
        return Paste(rng.choice(PASTES))
    return Resize(*random_size(rng)) if roll < 0.96 else Tick(model.now + 3 * rng.random())


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    """The monkey may save a position."""
    monkeypatch.chdir(tmp_path)


def poke(player, event):
    """Send the event, check the frame, and give the name of the screen."""
    model = player.send(event).model
    model.quit = False  # the monkey may have bound another key to it
    frame = player.frame
    assert len(frame.text) == model.height
    assert {*map(len, frame.text), *map(len, frame.styles)} == {model.width}
    assert "".join(frame.text).isprintable()
    fits = model.width >= program.MIN_WIDTH and model.height >= program.MIN_HEIGHT
    if isinstance(model.screen, PlayScreen) and fits:
        column, row = model.screen.pane.viewport.spot(model.session.cursor)
        at = model.screen.pane.geometry
        framed = frame.text[row][column + at.tile_width // 2] == "┃"
        assert framed or frame.styles[row][column] in (Style.CURSOR, Style.PRESSED, Style.FATAL)
    return type(model.screen).__name__


@pytest.mark.parametrize(
    ("seed", "level"), list(enumerate(["beginner", "expert", "1d", Level(Grid(120, 40), 700)]))
)
def test_no_input_breaks_the_interface(seed, level):
    rng, player = Random(seed), Player(level=level, seed=seed)
    model, screens = player.model, set()
    for _ in range(2500):
        screens.add(poke(player, random_event(rng, model)))
        # The study board is hard to leave by chance, and would take most of the events.
        if isinstance(model.screen, StudyScreen) and rng.random() < 0.1:
            model.close()
            player.send(Resize(model.width, model.height))
    assert len(screens) >= 10


@pytest.mark.parametrize("seed", range(2))
def test_no_input_breaks_the_study_board(seed):
    rng, screens = Random(seed), set()
    extras = [*map(Key, "#_+-ietuq"), *map(Paste, PASTES)]
    for game in range(12):
        player = Player(seed=game).press("space", "z")
        # Left to itself, the monkey seldom gets far down the menu.
        player.press("m", *["down"] * (game % 8), "space")
        screens.add(type(player.model.screen).__name__)
        for _ in range(150):
            event = rng.choice(extras) if rng.random() < 0.3 else random_event(rng, player.model)
            screens.add(poke(player, event))
    assert screens >= {"StudyScreen", "StudyMenuScreen", "CustomScreen", "CopyScreen", "SaveScreen"}


"""Keys to press and, in capitals, rows to choose."""


@pytest.mark.parametrize("screen", WAYS_IN)
def test_drawing_a_frame_changes_nothing_that_follows(screen, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1e9)  # the history shows when a game began

    def walk(*, drawing):
        with closing(Store(str(tmp_path / str(drawing)))) as store:
            store.leave(played("beginner", 1))
            rng, player = Random(screen), Player(store=store, seed=2).press("space")
            for step in WAYS_IN[screen]:
                (player.choose if step[0].isupper() else player.press)(step)
            assert type(player.model.screen).__name__ == screen
            trail = []
            for _ in range(30):
                event = random_event(rng, player.model)
                if getattr(event, "name", "") not in ("esc", "m"):  # they would leave at once
                    player.send(event).wait(0.5)
                if drawing:
                    program.view(player.model)
                trail.append((type(player.model.screen), len(store.unreviewed(9))))
            return trail, player.frame.text, player.frame.styles

    assert walk(drawing=True) == walk(drawing=False)
