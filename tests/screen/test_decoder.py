from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_tui.terminal.decoder import Decoder
from minesweeper_tui.ui.events import Click, Drag, Focus, Key, Notice, Paste, Release, Wheel

UNKNOWN = [
    b"\x1b[1;9F",
    b"\x1b[15~",
    b"\x1b[?1;2c",
    b"\x1b[12;40R",
    b"\x1bOP",
    b"\x1b[[A",
    b"\x1b[3$",
    b"\x1b[?1000;2$y",
    b"\x1b\x1b[A",
    b"\x1bf",
    b"\x1b]11;rgb:ffff/ffff/ffff\x07",
    b"\x1bP>|xterm(379)\x1b\\",
    b"\x1b[M !!",
    b"\x1b[<35;5;5M",
    b"\x1b[<0;-33;5M",
    b"\x1b[201~",
    "\x1bé".encode(),
    "\x85\u202e".encode(),
    b"\xed\xa0\x80",
    b"\xff",
]
KNOWN = {
    b"\x1b[A": Key("up"),
    b"\x1bOA": Key("up"),
    b"\x1b[1;2D": Key("shift-left"),
    b"\x1b[4~": Key("end"),
    b"\x1bOM": Key("enter"),
    b"\x12": Key("ctrl-r"),
    b"\x1b[I": Focus(gained=True),
    b"\x1b[O": Focus(gained=False),
    b"f": Key("f"),
    **{letter.encode(): Key(letter) for letter in "éț漢💣"},
    b"\x1b[<0;300;2M": Click("left", 299, 1),
    b"\x1b[<16;3;2M": Click("right", 2, 1),
    b"\x1b[<8;3;2M": Click("right", 2, 1),
    b"\x1b[<0;5;5m": Release("left", 4, 4),
    b"\x1b[<1;5;5m": Release("middle", 4, 4),
    b"\x1b[<16;5;5m": Release("right", 4, 4),
    b"\x1b[<32;6;5M": Drag(5, 4),
    b"\x1b[<65;3;2M": Wheel(0, 1),
    b"\x1b[200~q f\x1b[A\x1b[201~": Paste("q f\x1b[A"),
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
    assert decoder.give_up() == [Key("esc")] * keys


def stalling(*reads):
    """The events, when the decoder's patience runs out after every read."""
    decoder, events = Decoder(), []
    for data in reads:
        events += decoder.feed(data)
        if decoder.patience is not None:
            events += decoder.give_up()
        assert decoder.patience is None
    return [event for event in events if not isinstance(event, Notice)]


PASTE = "\x1b[200~q é\r f\x1b[201~".encode()


@given(st.sets(st.integers(1, len(PASTE) - 1)))
def test_a_paste_is_never_played_wherever_it_stalls(cuts):
    edges = [0, *sorted(cuts), len(PASTE)]
    events = stalling(*(PASTE[start:end] for start, end in pairwise(edges)), b"x")
    # The first byte of either mark, when it comes all alone, cannot be told from the Esc key.
    opening = [Key("esc")] if 1 in cuts else []
    pasted = [] if {len(PASTE) - 6, len(PASTE) - 5} <= cuts else [Paste("q é\r f")]
    assert events == [*opening, *pasted, Key("x")]


@pytest.mark.parametrize("text", [b"", b"q f", b"q\x1b[20", b"q" * (2 << 20)], ids=len)
@pytest.mark.parametrize(
    ("way_out", "events"), [(b"\x1b", []), (b"\x1b\x1b", []), (PASTE, [Paste("q é\r f")])]
)
def test_escape_or_another_paste_ends_a_paste_whose_end_is_lost(text, way_out, events):
    assert stalling(b"\x1b[200~" + text, b" ", way_out, b"f") == [*events, Key("f")]


@pytest.mark.parametrize("read", [1 << 16, (1 << 20) + 9, 1 << 22])
@pytest.mark.parametrize("over", [0, 1, 7, 1 << 20])
def test_a_paste_is_taken_whole_or_refused(over, read):
    text = "q" * ((1 << 20) + over)
    data, decoder = f"\x1b[200~{text}\x1b[201~f".encode(), Decoder()
    reads = (data[at : at + read] for at in range(0, len(data), read))
    paste, key = (event for piece in reads for event in decoder.feed(piece))
    assert key == Key("f")
    if over:
        assert isinstance(paste, Notice)
        assert "limit of 1 MB" in paste[0]
    else:
        assert isinstance(paste, Paste)
        assert paste.text == text


def test_a_broken_letter_takes_no_key_with_it():
    assert stalling(b"\xe9f", b"\xe6\xbc", b"f", b"\x1b\xe9f") == [Key("f")] * 3


def test_old_mouse_reports_count_only_where_the_terminal_has_no_others():
    assert Decoder(old_mouse=True).feed(b'\x1b[M #"\x1b[M \0!') == [Click("left", 2, 1)]
    assert Decoder(old_mouse=True).feed(b'\x1b[M@$"\x1b[M#$"') == [Drag(3, 1), Release(None, 3, 1)]
    assert Decoder(mouse=False).feed(b"\x1b[<0;3;2M") == []
