"""Positions from real play."""

from minesweeper_tui.engine import Game, deal
from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.solver.analysis import analyze


def played_positions(seed, board=(30, 16, 99)):
    """Each position with its analysis, as all safe cells, or else one lucky guess, are revealed."""
    layout = deal(*board, kind="opening", first=(4, 4), seed=seed)
    game = Game.on(layout, "clear")
    game.reveal(4, 4)
    while not game.over:
        analysis = analyze(game.position)
        yield game.position, analysis
        lucky = (c for c in layout.grid.cells() if analysis.risk(c) and not layout.mask[c])
        for cell in analysis.safe or [min(lucky, key=analysis.risk)]:
            game.apply(Move(Action.REVEAL, cell))


def stuck_positions(seeds):
    return [p for seed in seeds for p, analysis in played_positions(seed) if not analysis.safe]


def lattice(side, seed=1):
    """Clues on every other cell of every other row: one huge component."""
    layout = deal(side, side, side * side // 4, seed=seed)
    game = Game.on(layout)
    for y in range(2, side, 2):
        for x in range(2, side, 2):
            if not layout.mask[layout.grid.cell(x, y)]:
                game.reveal(x, y)
    return game.position, layout


def toollib_rows(position):
    return [[int(g) if g.isdigit() else 0 if g == "_" else 10 for g in r] for r in position.rows()]
