"""Minesweeper for the terminal. The public Python API is `__all__`, here and in `engine`."""

from typing import TYPE_CHECKING

__version__ = "2.0.0"
__all__ = [
    "Analysis", "Board", "ExplainedStep", "Game", "InputError", "Layout", "Outcome", "Position",
    "analyze", "bbbv", "explain", "generate", "grade", "read", "share_code",
]  # fmt: skip

if TYPE_CHECKING:
    from minesweeper_tui.api import (
        Analysis,
        Board,
        analyze,
        bbbv,
        explain,
        generate,
        grade,
        read,
        share_code,
    )
    from minesweeper_tui.engine import Game, InputError, Layout, Outcome, Position
    from minesweeper_tui.wording.arguments import ExplainedStep
else:

    def __getattr__(name: str) -> object:
        """Load a name of the API on first use, so that the game starts without the solver."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from minesweeper_tui import api, engine

        return getattr(engine if name in engine.__all__ else api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
