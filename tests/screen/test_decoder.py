import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_tui.terminal.decoder import Decoder

UNKNOWN = [
    b"\x1b[1;9F",
    b"\x1b[15~",
    b"\x1b[?1;2c",
    b"\x1b[12;40R",
    b"\x1b[I",
    b"\x1bOP",
    b"\x1b[[A",
    b"\x1b[3$",
    b"\x1b[?1000;2$y",
    b"\x1b\x1b[A",
    b"\x1bf",
    b"\x1b]11;rgb:ffff/ffff/ffff\x07",
    b"\x1bP>|xterm(379)\x1b\\",
    b"\x1b[M !!",
    b"\x1b[<0;5;5m",
    b"\x1b[<35;5;5M",
    b"\x1b[<0;-33;5M",
    b"\x1b[201~",
    "é漢".encode(),
]
KNOWN = {
    b"\x1b[A": ("up",),
    b"\x1bOA": ("up",),
    b"\x1b[1;2D": ("shift-left",),
    b"\x1b[4~": ("end",),
    b"\x1bOM": ("enter",),
    b"\x12": ("ctrl-r",),
    b"f": ("f",),
    b"\x1b[<0;300;2M": ("left", 299, 1),
    b"\x1b[<16;3;2M": ("right", 2, 1),
    b"\x1b[<8;3;2M": ("right", 2, 1),
    b"\x1b[<65;3;2M": (0, 1),
    b"\x1b[200~q f\x1b[A\x1b[201~": ("q f\x1b[A",),
}


@given(st.lists(st.sampled_from([*UNKNOWN, *KNOWN])), st.integers(1, 9))
def test_known_sequences_count_and_others_do_not_however_they_are_split(sequences, size):
    data, decoder = b"".join(sequences), Decoder()
    events = [e for at in range(0, len(data), size) for e in decoder.feed(data[at : at + size])]
    assert events == [KNOWN[sequence] for sequence in sequences if sequence in KNOWN]
    assert decoder.patience is None


@pytest.mark.parametrize(("data", "keys"), [(b"\x1b", 1), (b"\x1b\x1b", 2), (b"\x1b[1;", 0)])
def test_a_lone_escape_is_a_key_within_50_ms(data, keys):
    decoder = Decoder()
    assert decoder.feed(data) == []
    assert (decoder.patience < 0.05) == bool(keys)
    assert decoder.give_up() == [("esc",)] * keys


def test_old_mouse_reports_count_only_where_the_terminal_has_no_others():
    assert Decoder(old_mouse=True).feed(b'\x1b[M #"\x1b[M \0!') == [("left", 2, 1)]
    assert Decoder(mouse=False).feed(b"\x1b[<0;3;2M") == []
