"""Remake screenshots/ from the real program: python -m tests.tools.screenshots [NAME ...]

To add a picture, add a line to `pictures`.
"""

import sys
from collections.abc import Iterable
from typing import NamedTuple

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.play.session import Session
from tests.support.commands import ROOT
from tests.support.screenshots import drawn
from tests.tools.animation import keystrokes, record
from tests.tools.picture import DARK, LIGHT, png
from tests.tools.staging import about_to_lose, before_last_reveal, career, played, resumed

FOLDER = ROOT / "screenshots"
_ANIMATED_SEED = 4
_STUCK = "__________ _111___111 _1F1___1F1 _1221__111 __1F1_____ 1122211121 ########## ##########"
"""The game in the guide's screenshot of another Minesweeper."""


class Picture(NamedTuple):
    """A stored game, and the keys that are pressed once the program has resumed it."""

    game: Session | None
    keys: str
    size: tuple[int, int] = (80, 24)
    theme: str = "dark"
    command: str = ""
    earlier: Iterable[Session] = ()
    """The games in the history, in place of the usual ones."""


def pictures():
    def midway(level, seed, until):
        return before_last_reveal(played(level, seed, until))

    stuck = played("intermediate", 92, deal=Deal.OPENING)
    return {
        "game": Picture(midway("intermediate", 21, 0.62), "space i i", (120, 36)),
        "lesson": Picture(None, "", (100, 28), command="learn 1-2-1"),
        "puzzle": Picture(None, "E i i", command="puzzle --level 3 --seed 1"),
        "expert": Picture(midway("expert", 12, 0.55), "space i i"),
        "light": Picture(midway("beginner", 32, 0.7), "space i i", theme="light"),
        "odds": Picture(midway("expert", 1, 0.55), "space o", (190, 39)),
        "study": Picture(stuck, "z", (130, 38)),
        "win": Picture(midway("beginner", 12, 1), "space"),
        "loss": Picture(about_to_lose("beginner", 4, 0.7), "space"),
        "review": Picture(about_to_lose("beginner", 4, 0.7), "space v end shift-tab"),
        "progress": Picture(
            None,
            "m Progress",
            command="--level intermediate",
            earlier=career("intermediate", 37),
        ),
    }


def history():
    """Earlier wins, among which a new one is ranked."""
    return [played("beginner", seed) for seed in range(20, 27)]


def shoot(picture, path):
    arguments = *picture.command.split(), "--theme", picture.theme
    with resumed(picture.game, picture.earlier or history(), arguments, picture.size) as terminal:
        for key in picture.keys.split():
            terminal.go(key)
            terminal.await_quiet()
        path.write_bytes(png(terminal.screen, LIGHT if picture.theme == "light" else DARK))


def animate(path):
    with resumed(None, history(), ("--seed", _ANIMATED_SEED)) as terminal:
        record(terminal, keystrokes(played("beginner", _ANIMATED_SEED)), path)
        terminal.await_text("You win")


def main(names):
    stills = pictures()
    known = [*stills, "shot", "play"]
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no picture {unknown[0]}. Choose from {', '.join(known)}.")
    for name in names or known:
        if name in stills:
            shoot(stills[name], path := FOLDER / f"{name}.png")
        elif name == "shot":
            drawn(_STUCK.split(), "google", 10, 36).save(path := FOLDER / "shot.png")
        else:
            animate(path := FOLDER / f"{name}.gif")
        print(path.relative_to(ROOT))


if __name__ == "__main__":
    main(sys.argv[1:])
