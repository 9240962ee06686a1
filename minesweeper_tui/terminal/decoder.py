"""Turning the bytes that a terminal sends into events.

Curses would do this, but it types out the letters of any sequence that it does not know, merges
quick clicks, and cannot tell a paste from play.
"""

import re

from minesweeper_tui.play.clicks import Button
from minesweeper_tui.ui.events import Click, Drag, Event, Focus, Key, Notice, Paste, Release, Wheel

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_MAX_PASTE = 1 << 20
"""Enough for 1000x1000 at a byte a cell."""
_KEPT = len(_PASTE_START) + _MAX_PASTE + 1
"""Enough of a paste to tell that it is too long."""
_TOO_LONG = Notice("That paste is over the limit of 1 MB. Open it as a file instead.")
_STALLED = Notice("Waiting for the rest of a paste. Press Esc to drop it.")

# These are compiled at the first key, so that the first frame need not wait.
_TOKEN = rb"""(?sx)
      \x1b\[M(?P<old_mouse>...)
    | \x1b\[<(?P<mouse>\d{1,5};\d{1,5};\d{1,5})[Mm]
    | \x1b\x1b?(?:\[\[.|\[\d+\$(?!y)|\[(?!M|\[)[ -?]*[@-~]|O[0-9;]*[@-~])  # CSI, SS3
    | \x1b[]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)                                   # OSC, DCS and kin
    | \x1b[()#%].
    | \x1b[^][OP_^X()#%\x1b\x80-\xff]                                           # Alt and a key
    | (?P<alt>\x1b)?(?P<utf8>
        [\xc2-\xdf][\x80-\xbf] | [\xe0-\xef][\x80-\xbf]{2} | [\xf0-\xf4][\x80-\xbf]{3})
    | (?![\xc2-\xf4][\x80-\xbf]{0,2}\Z)[^\x1b]
    """
_UNFINISHED = rb"""(?sx)
      \x1b?[\xc2-\xf4][\x80-\xbf]{0,2}\Z
    | \x1b\x1b?(?:\[M.{0,2}|\[\[|\[[ -?]*|O[0-9;]*|[()#%]|[]P_^X][^\x07\x1b]*\x1b?)?
    """

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_SEQUENCES = {
    **{f"{lead}{end}": name for end, name in _ARROWS.items() for lead in "[O"},
    **{f"[1;2{end}": f"shift-{name}" for end, name in _ARROWS.items()},
    **{f"[{end.lower()}": f"shift-{name}" for end, name in _ARROWS.items()},
    **dict.fromkeys(("[H", "OH", "[1~", "[7~"), "home"),
    **dict.fromkeys(("[F", "OF", "[4~", "[8~"), "end"),
    "[2~": "insert",
    "[3~": "delete",
    "[5~": "pgup",
    "[6~": "pgdn",
    **dict.fromkeys(("OQ", "[12~", "[[B"), "f2"),
    "[Z": "shift-tab",
    "\t": "shift-tab",
    "OM": "enter",
}
_FOCUS = {b"\x1b[I": Focus(gained=True), b"\x1b[O": Focus(gained=False)}
_NAMES = {"backspace": b"\b\x7f", "tab": b"\t", "enter": b"\n\r", "esc": b"\x1b", "space": b" "}
_CHARACTERS = {code: name for name, codes in _NAMES.items() for code in codes}
_BUTTONS: tuple[Button, ...] = ("left", "middle", "right")
_SHIFT, _ALT_OR_CTRL, _MOTION, _WHEEL = 4, 8 | 16, 32, 64


def character(code: int) -> Key | None:
    """The key that types this character, or None if it is an unused control character."""
    if code in _CHARACTERS:
        return Key(_CHARACTERS[code])
    if 1 <= code <= 26:
        return Key(f"ctrl-{chr(code + 96)}")
    return Key(chr(code)) if chr(code).isprintable() else None


def _key(data: bytes) -> Key | None:
    """The key, if the data is just one: an ASCII character or a sequence, but not a lone Esc."""
    if data.startswith(b"\x1b"):
        name = _SEQUENCES.get(data[1:].decode("latin-1"))
        return Key(name) if name else None
    return character(data[0]) if len(data) == 1 and data.isascii() else None


class Decoder:
    """Turns a terminal's bytes into events, keeping an unfinished sequence for the next read."""

    def __init__(self, *, mouse: bool = True, old_mouse: bool = False) -> None:
        """Mouse reports of a kind that this terminal was not asked for are stray, and dropped."""
        self._mouse = mouse
        self._old_mouse = old_mouse
        self._buffer = b""
        self._dropped = b""
        """The sequence last given up on, which may yet turn out to be a mark of a paste."""
        self._stalled_at = 0
        """How long the buffer was when the paste in it last stalled."""

    @property
    def patience(self) -> float | None:
        """How many seconds to wait for the rest of a sequence, if one is unfinished."""
        if len(self._buffer) == self._stalled_at:
            return None
        return 0.025 if not self._buffer.strip(b"\x1b") else 0.5

    def feed(self, data: bytes) -> list[Event]:
        """Take more bytes, and return the events that they complete."""
        if self._dropped:
            data, self._dropped = _rejoined(self._dropped, data), b""
        data, at = self._buffer + data, 0
        events: list[Event | None] = []
        while at < len(data):
            if data.startswith(_PASTE_START, at):
                end = data.find(_PASTE_END, at)
                if end < 0:
                    break
                # An earlier start mark belongs to a paste whose end was lost.
                text = data[at:end].rpartition(_PASTE_START)[2]
                too_long = len(text) > _MAX_PASTE
                events.append(_TOO_LONG if too_long else Paste(text.decode(errors="replace")))
                at, self._stalled_at = end + len(_PASTE_END), 0
            elif token := re.compile(_TOKEN).match(data, at):
                events.append(self._event(token))
                at = token.end()
            elif re.compile(_UNFINISHED).fullmatch(data, at):
                break
            else:
                # A lone Esc before another, or a sequence that broke off: drop what there is of it.
                broken = re.compile(_UNFINISHED).match(data, at)
                assert broken
                lone = data.startswith(b"\x1b\x1b", at)
                events.append(Key("esc") if lone else None)
                at = at + 1 if lone else broken.end()
        self._buffer = data[at:]
        if len(self._buffer) > _KEPT + len(_PASTE_END):
            self._buffer = self._buffer[:_KEPT] + data[-len(_PASTE_END) :]
            self._stalled_at = min(self._stalled_at, len(self._buffer) - 1)
        return [event for event in events if event]

    def give_up(self) -> list[Event]:
        """Return what unfinished input means, now that nothing more has come.

        A lone Esc was the Esc key, and a broken sequence is dropped. A paste stays open, since its
        rest looks just like typing. In case its end mark is lost, Esc with silence before and after
        it drops the paste.
        """
        buffer, stalled_at = self._buffer, self._stalled_at
        if buffer.startswith(_PASTE_START) and buffer[stalled_at:].strip(b"\x1b"):
            self._stalled_at = len(buffer)
            return [] if stalled_at else [_STALLED]
        self._buffer, self._stalled_at = b"", 0
        self._dropped = b"".join(buffer.rpartition(b"\x1b")[1:])
        return [] if buffer.strip(b"\x1b") else [Key("esc")] * len(buffer)

    def _event(self, token: re.Match[bytes]) -> Event | None:
        if token["mouse"] and self._mouse:
            return _mouse_event(*map(int, token["mouse"].split(b";")), up=token[0].endswith(b"m"))
        if token["old_mouse"] and self._old_mouse:
            return _mouse_event(*(byte - 32 for byte in token["old_mouse"]), up=False)
        if token["utf8"] and not token["alt"]:
            text = token["utf8"].decode(errors="ignore")
            return character(ord(text)) if text else None
        return _FOCUS.get(token[0]) or _key(token[0])


def _rejoined(dropped: bytes, data: bytes) -> bytes:
    """The data, with what was dropped before it if a paste stalled inside one of its marks."""
    joined = dropped + data
    marks = _PASTE_START, _PASTE_END
    return joined if any(mark.startswith(joined[: len(mark)]) for mark in marks) else data


def _mouse_event(code: int, column: int, row: int, *, up: bool) -> Event | None:
    """The event of an xterm mouse report. A drag or a release can lie outside the window."""
    button = code & 3
    if not 0 <= code < 128:
        return None
    if code & _WHEEL:
        step = 1 if button & 1 else -1
        return None if up else Wheel(step, 0) if button & 2 or code & _SHIFT else Wheel(0, step)
    if code & _MOTION:
        return None if button == 3 else Drag(column - 1, row - 1)
    if button == 3:
        return Release(None, column - 1, row - 1)
    name = "right" if button == 0 and code & _ALT_OR_CTRL else _BUTTONS[button]
    if up:
        return Release(name, column - 1, row - 1)
    return Click(name, column - 1, row - 1) if column > 0 and row > 0 else None
