from random import Random

import pytest

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click, Drag, Key, Paste, Release, Resize, Tick, Wheel
from minesweeper_tui.ui.screens.custom import CustomScreen
from minesweeper_tui.ui.styles import Style
from tests.support.monkey import KEYS, random_size
from tests.support.player import Player


def random_event(rng, model):
    roll = rng.random()
    if roll < 0.65:
        key = rng.choice(KEYS)
        # Huge custom boards are no different, only slow.
        return Key(
            "backspace"
            if isinstance(model.screen, CustomScreen)
            and key.isdigit()
            and len(model.screen.values[model.screen.field]) > 1
            else key
        )
    if roll < 0.87:
        button = rng.choice(["left", "middle", "right"])
        spot = rng.randint(0, model.width), rng.randint(0, model.height)
        return rng.choice([Click(button, *spot), Release(button, *spot), Drag(*spot)])
    if roll < 0.90:
        return Wheel(rng.randint(-1, 1), rng.randint(-1, 1))
    if roll < 0.91:
        return Paste(rng.choice(["4x3:1,2,mf7b", "q f\x1b[2J\n", "12"]))
    return Resize(*random_size(rng)) if roll < 0.96 else Tick(model.now + 3 * rng.random())


@pytest.mark.parametrize(
    ("seed", "level"), list(enumerate(["beginner", "expert", "1d", Level(Grid(120, 40), 700)]))
)
def test_no_input_breaks_the_interface(seed, level):
    rng, player, screens = Random(seed), Player(level=level, seed=seed), set()
    model = player.model
    for _ in range(10_000):
        player.send(random_event(rng, model))
        model.quit = False  # the monkey may have bound another key to it
        frame = player.frame
        assert len(frame.text) == model.height
        assert {*map(len, frame.text), *map(len, frame.styles)} == {model.width}
        assert "".join(frame.text).isprintable()
        screens.add(type(model.screen).__name__)
        fits = model.width >= program.MIN_WIDTH and model.height >= program.MIN_HEIGHT
        if model.screen.shows_board and fits:
            column, row = model.screen.pane.viewport.spot(model.session.cursor)
            assert frame.styles[row][column] in (Style.CURSOR, Style.PRESSED, Style.FATAL)
    assert len(screens) >= 10
