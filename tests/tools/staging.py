"""Games for the pictures: played at a person's pace, and stored for the real program to resume."""

import random
import tempfile
from contextlib import contextmanager

from minesweeper_tui.deal.options import LEVELS, Options
from minesweeper_tui.engine.game import OPENING_ACTIONS, Action
from minesweeper_tui.engine.position import NUMBERS, UNFLAGGED
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.board.panel import progress
from tests.support.terminal import Terminal

_MOVE_SECONDS, _PATTERN_SECONDS = (0.4, 1.6), (3, 9)


def played(level, seed, until=1, deal=None, slowness=None):
    """A game played until that share of it is clear, or until logic runs out.

    A player with a `slowness` takes that many times as long, and stops to think at each pattern.
    """
    session, rng = Session(Options(LEVELS[level], deal, seed=seed)), random.Random(seed)
    _play(session, Action.REVEAL, session.cursor)
    while not session.game.over and progress(session.game) < until:
        if (move := _next_move(session)) is None:
            break
        # Where no single number gives a move, it takes a pattern.
        is_hard = slowness and move[0] is Action.REVEAL
        session.clock.seconds += (slowness or 1) * rng.uniform(
            *(_PATTERN_SECONDS if is_hard else _MOVE_SECONDS)
        )
        _play(session, *move)
    return session


def before_last_reveal(session):
    """The reveal key brings this game to where `session` is, or to its last reveal."""
    log = session.game.log
    last = max(n for n, move in enumerate(log) if move.action in OPENING_ACTIONS)
    earlier = Session.restore(session.options, log[:last])
    earlier.cursor, earlier.grade = log[last].cell, session.grade
    return earlier


def career(level, games):
    """The games of a player who grows quicker, and loses one in five."""
    for seed in range(games):
        if seed % 5 == 3:
            session = about_to_lose(level, seed, 0.7)
            session.clock.seconds += 1
            _play(session, Action.REVEAL, session.cursor)
            yield session
        else:
            yield played(level, seed, slowness=1 - seed / games / 2)


def about_to_lose(level, seed, until):
    """The reveal key loses this game, on a mine beside a number."""
    session = played(level, seed, until)
    position, mask = session.game.position, session.game.layout.mask
    covered = (cell for cell in session.grid.cells() if position.glyphs[cell] in UNFLAGGED)
    mines = [cell for cell in covered if mask[cell] and position.around(cell, NUMBERS)]
    session.cursor = min(mines, key=lambda cell: _distance(session, cell))
    return session


@contextmanager
def resumed(game, history=(), arguments=(), size=(80, 24)):
    """The real program, with one game on its screen, if any, and others in its history."""
    with tempfile.TemporaryDirectory() as home:
        store = Store(home)
        for session in history:
            store.leave(session)
        if game:
            store.save(game)
        store.close()
        variables = {"MINESWEEPER_HOME": home, "NO_COLOR": None, "COLORFGBG": None}
        with Terminal(*arguments, size=size, env=variables) as terminal:
            terminal.await_quiet()
            yield terminal


def _next_move(session):
    """The nearest move that logic proves, or None. It is a chord wherever that will do."""
    game, position = session.game, session.game.position
    moves = []
    for cell, glyph in enumerate(position.glyphs):
        if glyph in NUMBERS:
            if game.targets(Action.CHORD, cell):
                moves.append((Action.CHORD, cell))
            # The last mine stays unflagged, so that a reveal wins.
            elif 0 < len(game.targets(Action.FLAG_AROUND, cell)) < game.mines_left:
                moves.append((Action.FLAG_AROUND, cell))
    moves = moves or [(Action.REVEAL, cell) for cell in analyze(position).safe]
    return min(moves, key=lambda move: _distance(session, move[1]), default=None)


def _play(session, action, cell):
    session.cursor = cell
    session.deal_and_play(action, cell, lambda *_: None)


def _distance(session, cell):
    (x, y), (here_x, here_y) = session.grid.xy(cell), session.grid.xy(session.cursor)
    return abs(x - here_x) + abs(y - here_y), cell
