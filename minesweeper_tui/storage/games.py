"""A session as rows of the database, and back; and whose game it is."""

from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.options import Deal, Difficulty, Grade, Level, Options
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import Action, Move, Outcome, WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.play.session import Assist, Result, Rival, Session
from minesweeper_tui.records import rules
from minesweeper_tui.records.rules import FIXED

if TYPE_CHECKING:
    from sqlite3 import Connection

PLAYING, LEFT, DROPPED, OVER = "playing", "left", "dropped", "over"
"""A game's state. One that was left for another is not resumed unasked.

One that had hardly begun is dropped: the History leaves it out, but its board counts as seen.
"""
DELETED = "deleted"
"""The state of a deleted game. Its board stays seen, and its number is not used again."""

PLAY_TABLES = "moves", "results", "recent", "reviews", "moments", "ideas"
"""The tables that lose a game's rows when it is deleted."""
LISTED = f"state NOT IN ('{DROPPED}', '{DELETED}')"
CLAIM = "mine/"
"""With an imported game's number, the preference which says whether it is the player's own."""
NO_MARK = f"name NOT LIKE '{CLAIM}%' AND name NOT LIKE 'examined %'"
"""The preferences that are the player's, and not marks on this store's games and files."""
LATEST = "SELECT game FROM recent ORDER BY sequence DESC LIMIT 1"
WITH_RESULTS = "FROM games AS g LEFT JOIN results AS r ON game = number"
EARLY_LOSS = f"(NOT won AND g.ms < 10000 AND 3 * solved < bbbv AND assists != '{Assist.FILE}') IS 1"
"""Lost in ten seconds, in the first third. That is a restart, unless the board was a chosen one."""


class Lookup:
    """The rows that the rules on seen boards ask for."""

    def __init__(self, db: "Connection") -> None:
        self._db = db

    def numbered(self, number: int) -> list[rules.StoredGame]:
        return self._where("number = ?", number)

    def with_seed_of(self, session: Session) -> list[rules.StoredGame]:
        board = str(session.options.seed), session.grid.width, session.grid.height
        condition = "seed = ? AND (g.width, g.height, g.mines) = (?, ?, ?)"
        return self._where(condition, *board, session.game.mines)

    def with_layout(self, layout: Layout) -> list[rules.StoredGame]:
        # The index holds only the first 32 bytes of a layout.
        same = "substr(mines, 1, 32) = substr(?, 1, 32) AND mines = ?"
        condition = f"number IN (SELECT game FROM layouts WHERE {same})"
        bits, size = layout.bits(), (layout.grid.width, layout.grid.height)
        return self._where(f"{condition} AND (g.width, g.height) = (?, ?)", bits, bits, *size)

    def _where(self, condition: str, *values: object) -> list[rules.StoredGame]:
        query = f"SELECT number, assists, g.deal, game {WITH_RESULTS} WHERE {condition}"
        return [
            rules.StoredGame(number, _assists(str(assists)), deal != FIXED, result is not None)
            for number, assists, deal, result in self._db.execute(query, values)
        ]


def rows(db: "Connection", source: str, *values: object) -> list[dict[str, Any]]:
    cursor = db.execute(f"SELECT * FROM {source}", values)
    names = [name for name, *_ in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def insert(db: "Connection", table: str, on_conflict: str = "REPLACE", **row: object) -> None:
    names, marks = ", ".join(row), ", ".join("?" * len(row))
    db.execute(f"INSERT OR {on_conflict} INTO {table} ({names}) VALUES ({marks})", [*row.values()])


def next_number(db: "Connection") -> int:
    """The number for a new game. A result that outlived its game in a salvage keeps its number."""
    query = "SELECT max(number) FROM games UNION SELECT max(game) FROM results"
    return 1 + max((last for (last,) in db.execute(query) if isinstance(last, int)), default=0)


def count(db: "Connection") -> int:
    """How many games the history lists."""
    return int(db.execute(f"SELECT count(*) FROM games WHERE {LISTED}").fetchone()[0])


def saved_moves(db: "Connection", number: int, session: Session) -> int | None:
    """How many of a game's moves are stored under a number.

    None if that is another game, as it can be in a new file, or another window has played on in it.
    """
    query = "SELECT 1 FROM games WHERE number = ? AND began = ? AND state != ?"
    if not db.execute(query, (number, session.began, DELETED)).fetchone():
        return None
    query = "SELECT number, action, x, y, ms FROM moves WHERE game = ? ORDER BY 1 DESC LIMIT 1"
    for index, *last in db.execute(query, (number,)):
        own = session.game.log[index : index + 1]
        if [last] != [[move.action, *session.grid.xy(move.cell), move.ms] for move in own]:
            return None
        # A salvage can keep the moves and lose the mines, and then all is written again.
        if db.execute("SELECT 1 FROM layouts WHERE game = ?", (number,)).fetchone():
            return int(index) + 1
    return 0


def write(db: "Connection", number: int, session: Session, saved: int, *, left: bool) -> None:
    """Write a game's own row, any result, and its moves but for the first `saved`."""
    cursor_x, cursor_y = session.grid.xy(session.cursor)
    aside = DROPPED if session.hardly_begun else LEFT
    row: dict[str, Any] = {
        "state": OVER if session.game.over else aside if left else PLAYING,
        "deal": session.deal or FIXED,
        "grade": session.grade and str(session.grade),
        "cursor_x": cursor_x,
        "cursor_y": cursor_y,
        "ms": session.ms,
        "assists": ",".join(sorted(session.assists)),
        "mines_shown": session.mines_shown,
        "helped": len(session.game.log) in session.helped,
        "quick": session.quick,
    }
    update = f"UPDATE games SET {' = ?, '.join(row)} = ? WHERE number = ?"
    if not db.execute(update, (*row.values(), number)).rowcount:
        insert(db, "games", number=number, began=session.began, **_options(session), **row)
    if session.result:
        insert(db, "results", "IGNORE", game=number, **_result(session, session.result))
    for index, (action, cell, ms, layout) in enumerate(session.game.log[saved:], saved):
        (x, y), helped = session.grid.xy(cell), index in session.helped
        insert(
            db, "moves", game=number, number=index, action=action, x=x, y=y, ms=ms, helped=helped
        )
        if layout is not None:
            insert(db, "layouts", game=number, move=index, mines=layout.bits())


def _level(session: Session) -> dict[str, Any]:
    return {"width": session.grid.width, "height": session.grid.height, "mines": session.game.mines}


def _options(session: Session) -> dict[str, Any]:
    options = session.options
    start_x, start_y = (None, None) if options.start is None else session.grid.xy(options.start)
    return _level(session) | {
        "win": options.win,
        "seed": str(options.seed),
        "start_x": start_x,
        "start_y": start_y,
        "day": options.day,
        "deal_asked": options.deal,
        "difficulty": options.difficulty,
        "rival": session.rival and str(session.rival),
        "player": session.player,
    }


def _result(session: Session, result: Result) -> dict[str, Any]:
    bbbv, solved, openings = result.measures
    return _level(session) | {
        "deal": rules.category(session),
        "won": result.outcome is Outcome.WON,
        "ms": result.ms,
        "assisted": bool(session.assists),
        "daily_win": rules.daily_win(session, result),
        "flagged": rules.used_flags(session),
        "clicks": result.clicks_made,
        "bbbv": bbbv,
        "solved": solved,
        "openings": openings,
    }


def set_assists(db: "Connection", assists: dict[int, Assist]) -> None:
    db.executemany(
        "UPDATE games SET assists = ? WHERE number = ?", [(a, n) for n, a in assists.items()]
    )


def is_mine(db: "Connection", number: int, player: object, name: str) -> bool:
    """Whether a game is the player's own: played here, claimed, or imported under their name."""
    if player is None:
        return True
    query = "SELECT value FROM preferences WHERE name = ?"
    for (claimed,) in db.execute(query, (f"{CLAIM}{number}",)):
        return bool(claimed == "true")
    return rules.same_name(str(player), name)


def claim(db: "Connection", numbers: list[int], *, mine: bool) -> None:
    for number in numbers:
        insert(db, "preferences", name=f"{CLAIM}{number}", value="true" if mine else "false")


def of_player(db: "Connection", player: str) -> list[int]:
    """The imported games that bear a name, or with an empty name those that bear none."""
    rows = db.execute("SELECT number, player FROM games WHERE player NOT NULL").fetchall()
    return [n for n, each in rows if each == player or rules.same_name(str(each), player)]


def counted(db: "Connection", name: str) -> str:
    """The SQL condition that a `game` counts in the player's records.

    Other people's games do not. Nor does a second ending of a game that was played on in two
    stores. There a loss stands before a win, and a slower win before a faster.
    """
    imported = db.execute("SELECT number, player FROM games WHERE player NOT NULL").fetchall()
    left_out = [number for number, player in imported if not is_mine(db, number, player, name)]
    shared_seeds = "SELECT seed FROM games GROUP BY seed HAVING count(*) > 1"
    endings = db.execute(
        "SELECT number, seed, began FROM games CROSS JOIN results AS r ON game = number"
        f" WHERE seed IN ({shared_seeds}) AND player IS NULL"
        " ORDER BY assists = ?, won, r.ms DESC",
        (Assist.SEEN,),
    )
    first: dict[tuple[str, float], int] = {}
    left_out += [n for n, seed, began in endings if first.setdefault((seed, began), n) != n]
    return f"game NOT IN {listed(left_out)}"


def listed(numbers: list[int]) -> str:
    """Game numbers as a list in SQL."""
    return f"({', '.join(map(str, numbers))})"


def _assists(text: str) -> set[Assist]:
    return {assist for assist in Assist if assist in text}


def read(db: "Connection", number: int, name: str = "") -> Session:
    """A stored game, played through to where it stood. `name` is the player's own."""
    if not (found := rows(db, "games WHERE number = ? AND state != ?", number, DELETED)):
        raise InputError(f"there is no game {number} in the history")
    try:
        return _session(db, found[0], name)
    except (ValueError, TypeError, AttributeError, LookupError, OverflowError) as error:
        raise InputError(f"game {number} is damaged: {error}") from None


def _session(db: "Connection", row: dict[str, Any], name: str) -> Session:
    grid, key = Grid(row["width"], row["height"]), (row["number"],)
    layouts = {
        index: Layout.from_bits(grid, bits)
        for index, bits in db.execute("SELECT move, mines FROM layouts WHERE game = ?", key)
    }
    query = "SELECT number, action, x, y, ms, helped FROM moves WHERE game = ? ORDER BY number"
    stored = db.execute(query, key).fetchall()
    if not stored or [index for index, *_ in stored] != list(range(len(stored))):
        raise ValueError("moves are missing")
    moves = [
        Move(Action(action), grid.cell(x, y), int(ms), layouts.get(index))
        for index, action, x, y, ms, _ in stored
    ]
    fixed = row["deal"] == FIXED
    options = Options(
        Level(grid, row["mines"]),
        row["deal_asked"] and Deal(row["deal_asked"]),
        WinRule(row["win"]),
        int(row["seed"]),
        row["start_x"] and grid.cell(row["start_x"], row["start_y"]),
        layouts.get(0) if fixed else None,
        row["day"],
        row["difficulty"] and Difficulty(row["difficulty"]),
    )
    session = Session.restore(options, moves)
    if session.game.started and session.game.layout is None:
        raise ValueError("its mines are missing")
    if row["state"] == OVER and not session.game.over:
        raise ValueError("its moves do not reach its end")
    session.deal = None if fixed else Deal(row["deal"])
    session.quick = bool(row["quick"])
    session.rival = row["rival"] and Rival.from_text(row["rival"])
    session.grade = Grade.from_text(row["grade"]) if row["grade"] else None
    session.cursor = grid.cell(row["cursor_x"], row["cursor_y"])
    session.clock.seconds = max(row["ms"], session.ms) / 1000
    session.assists = _assists(row["assists"])
    session.helped = {index for index, *_, helped in stored if helped}
    if row["helped"]:
        session.helped.add(len(stored))
    session.resumed, session.number, session.began = True, row["number"], row["began"]
    session.player = row["player"] and printable(str(row["player"]))
    session.mine = is_mine(db, row["number"], row["player"], name)
    session.mines_shown = bool(row["mines_shown"])
    return session
