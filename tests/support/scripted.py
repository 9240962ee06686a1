"""A scripted player, whose time for each move is known."""

from collections import Counter

from minesweeper_tui import analyze
from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import LEVELS, Difficulty, Options
from minesweeper_tui.engine.game import Action
from minesweeper_tui.play.session import Session


def scripted_game(seed, thinking, unit=1.0, level="intermediate", spent=None):
    """Win a game. A move takes one `unit`, its `thinking` by idea, and 0.3 a cell travelled.

    With `thinking` for "wasted clicks", each tenth move is followed by a click that does nothing.
    The seconds are added up in `spent`.
    """
    spent = Counter() if spent is None else spent
    session = Session(Options(LEVELS[level], seed=seed, difficulty=Difficulty.MEDIUM))
    grid, game = session.grid, session.game
    session.deal_and_play(Action.REVEAL, last := grid.centre, unwatched)
    while not game.over:
        idea, safe, mines = easiest(game.position)
        for cell in [*safe, *mines]:
            if game.position.glyphs[cell] == ord("#") and not game.over:
                travel = sum(abs(a - b) for a, b in zip(grid.xy(cell), grid.xy(last), strict=True))
                session.clock.seconds += unit * (1 + thinking.get(idea, 0) + 0.3 * travel)
                session.play(Action.REVEAL if cell in safe else Action.FLAG, last := cell)
                spent.update(
                    {idea: unit * (1 + thinking.get(idea, 0)), "travel": unit * 0.3 * travel}
                )
                idea, idle = "basics", unit * thinking.get("wasted clicks", 0)
                if idle and len(game.log) % 10 == 0 and not game.over:
                    session.clock.seconds += idle
                    session.play(Action.REVEAL, cell)
                    spent["wasted clicks"] += idle
    return session


def easiest(position):
    """The easiest idea that gives a move, by plain set arithmetic, and its safe cells and mines."""
    clues = [
        (covered, position.number(at) - len(position.around(at, b"F")))
        for at in position.grid.cells()
        if position.number(at) and (covered := set(position.around(at, b"#")))
    ]
    for cells, needs in clues:
        if needs in (0, len(cells)):
            return ("basics", [], sorted(cells)) if needs else ("basics", sorted(cells), [])
    pairs = [(a, b, m, n) for a, m in clues for b, n in clues if a & b and a != b]
    for a, b, m, n in pairs:
        if a < b and n - m in (0, len(b - a)):
            return ("inside", [], sorted(b - a)) if n > m else ("inside", sorted(b - a), [])
    for a, b, m, n in pairs:
        if n - m == len(b - a) > 0:
            return "overlap", sorted(a - b), sorted(b - a)
    return "other", [position.grid.cell(*min(analyze(position).safe))], []
