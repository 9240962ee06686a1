"""What a replay says about its game: when it was played, and whether fairly."""

import time

import ms_toollib
import pytest

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Deal, Dealt, Level, Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.engine.game import Action
from minesweeper_tui.formats.catalogue import read, write
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.play.session import Assist, Session
from tests.formats.test_replays import rawvf
from tests.support.replays import WIN, avf, evf, rmv

BOARD = Layout.from_text("*___ ___* ____")
CLEARING = [(Action.REVEAL, x, y) for x, y in [(2, 1), (3, 1), (4, 1), (4, 3)]]


def dealt(layout=BOARD, deal=Deal.OPENING, first=(1, 3)):
    """An unassisted game after its first reveal."""
    session = Session(Options(Level(layout.grid, layout.mines), deal))
    session.play(Action.REVEAL, layout.grid.cell(*first), Dealt(layout, deal))
    return session


def played(session, moves):
    for action, x, y in moves:
        session.clock.seconds += 1.25
        session.deal_and_play(action, session.grid.cell(x, y), unwatched)
    return session


def exported(session):
    return write(Contents.of(session), "rawvf")


def header(data):
    lines = data.decode().partition("Board:")[0].splitlines()
    return dict(line.split(": ") for line in lines)


@pytest.fixture
def los_angeles(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("stamp", "began"),
    [
        ("2025-01-15T02:30:45.120Z", 1736908245),
        ("2025-01-15T11:30:45+09:00", 1736908245),
        ("2025-01-14 23:00:45 -0330", 1736908245),
        ("2025-01-14 18:30:45", 1736908245),
        ("14.1.2025.18:30:45:8867", 1736908245),
        ("1736908245120", 1736908245),
        ("2025-13-14 18:30:45", None),
        ("9999-12-31T23:59:59-12:00", None),
        ("", None),
    ],
)
def test_a_stamp_is_read_in_its_own_zone_and_converted_to_utc(los_angeles, stamp, began):
    contents = read(f"Timestamp: {stamp}\n".encode() + rawvf(WIN))
    assert contents.session().began == began
    assert header(write(contents, "rawvf")).get("Timestamp") == (began and "2025-01-15T02:30:45Z")


MODES = {0: None, 1: "UPK", 2: "Cheat", 3: None, 6: None, 7: "Lucky", 10: "Lucky"}


@pytest.mark.parametrize(
    ("data", "mode"),
    [
        *((make(WIN, mode=number), mode) for make in (evf, rmv) for number, mode in MODES.items()),
        (evf(WIN, summary=0xC0), "Cheat"),
        (avf(WIN), None),
        (b"Mode: Classic\n" + rawvf(WIN), None),
        (b"Mode: Density\n" + rawvf(WIN), None),
        (b"Mode: upk\n" + rawvf(WIN), "UPK"),
        (b"Mode: Cheat\n" + rawvf(WIN), "Cheat"),
        (b"Mode: Lucky\n" + rawvf(WIN), "Lucky"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else None,
)
def test_an_unfair_replay_is_assisted_and_stays_so_when_converted(data, mode):
    contents = read(data)
    assert contents.session().assists == {Assist.FILE} | ({Assist.UNFAIR} if mode else set())
    assert header(write(contents, "rawvf")).get("Mode") == mode


def test_no_assist_is_spelt_within_another():
    # The store finds them by substring.
    assert [(a, b) for a in Assist for b in Assist if a != b and a in b] == []


@pytest.mark.parametrize(
    ("assists", "mode"),
    [
        (set(), None),
        ({Assist.SEEN}, "UPK"),
        ({Assist.FILE}, "UPK"),
        ({Assist.HINT}, "Cheat"),
        ({Assist.SEEN, Assist.ODDS}, "Cheat"),
        ({Assist.UNFAIR}, "Cheat"),
    ],
)
def test_an_export_has_its_date_its_time_and_a_mode_if_assisted(assists, mode):
    session = played(dealt(), CLEARING)
    session.assists, session.began = assists, 86_400.5
    found = header(exported(session))
    assert (found["Timestamp"], found["Time"]) == ("1970-01-02T00:00:00Z", "5.000")
    assert found.get("Mode") == mode


def test_a_loss_that_was_undone_does_not_come_back_as_a_fair_win():
    session = played(dealt(), [(Action.REVEAL, 1, 1)])
    session.step(Action.UNDO)
    back = read(exported(played(session, CLEARING))).session()
    assert (back.game.outcome, Assist.UNFAIR in back.assists) == ("won", True)


def test_a_guess_that_the_deal_spared_is_exported_as_lucky():
    session = dealt(Layout.from_text("*_ __ __"), Deal.FAIR)
    played(session, [(Action.REVEAL, 1, 1)])
    assert (session.game.outcome, header(exported(session))["Mode"]) == ("won", "Lucky")


def test_a_click_beside_the_board_is_written_past_its_far_corner():
    data = write(read(evf("lc lr 1 3, lc lr 9 9")), "rawvf")
    assert data.endswith(b"0.300 lr 5 4 (64 48)\n")


def test_a_replay_that_stops_with_the_mines_flagged_is_won():
    result = read(avf("lc lr 1 3, rc rr 1 1, rc rr 4 2")).session().result
    assert (result.outcome, result.ms, result.clicks) == ("won", 600, 7)
    assert read(avf("lc lr 1 3, rc rr 1 1, rc rr 4 1")).session().result is None


def test_ms_toollib_sees_an_exported_win_by_flags_as_won_in_as_many_clicks():
    layout = Layout.from_text("__*_*___ __*_____ __*___*_")
    flags = [(Action.FLAG, *layout.grid.xy(cell)) for cell in layout.mine_cells()]
    session = played(dealt(layout, first=(1, 1)), flags)
    rows = [[-(letter == "*") for letter in row] for row in str(layout).split()]
    theirs = ms_toollib.MinesweeperBoard(ms_toollib.cal_board_numbers(rows))
    events = [
        line.split() for line in exported(session).decode().split("Events:\n")[1].splitlines()
    ]
    for _, kind, column, row, *_ in events:
        theirs.step(kind, (int(row) - 1, int(column) - 1))
    won = 3
    assert (theirs.game_board_state, events[-1][0]) == (won, "6.250")
    assert theirs.left + theirs.right == session.result.clicks
