"""Small binary replays, made from clicks on the board `*___ ___* ____`."""

import struct

CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7, "cc": 9, "l": 10, "r": 11}
AVF_CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}
ARBITER = b"Minesweeper Arbiter 0.52.3. Copyright \xa9 2005-2006 Dmitriy I. Sukhomlynov"
WIN = "lc lr 1 3, lc lr 2 1, lc lr 3 1, lc lr 4 1, lc lr 4 3"


def events(clicks, square=16):
    """From `lc lr 2 3, rc rr 1 1` to (ms, kind, pixel x, pixel y), with clicks 300 ms apart."""
    for index, (*kinds, x, y) in enumerate(map(str.split, clicks.split(", "))):
        for kind in kinds:
            yield 300 * index, kind, int(x) * square - 5, int(y) * square - 5


def avf(clicks, player=b"Ann", *, width=4, filler=b"\4\x0b", thousandths=None):
    """With `thousandths`, which each event but the first two gains, it is FreeSweeper's."""
    data = bytes([52 if thousandths is None else 0, 0, 0, 0, 0, 6, width - 1, 2, 0, 2, 1, 1, 2, 4])
    data += b"[\0]\x7f\0[3|W4H3M2|1.1.2020.1:1:1:111|B5T1.00]" + filler
    recorded = list(events(clicks))
    for ms, kind, x, y in recorded:
        second, hundredths = ms // 1000 + 1, ms % 1000 // 10
        data += bytes([AVF_CODES[kind], x >> 8, second, x & 255, hundredths, y >> 8, 0, y & 255])
    data += b"\1" + bytes(7) + b"123cs="
    if thousandths is None:
        return data + b"\r" * 17 + b"RealTime: 1\rSkin: 3.1\r" + player + b"\r" + ARBITER
    data += bytes([0x30] * 2 + [0x30 | thousandths] * (len(recorded) - 1))
    return data + bytes(17) + b"\r" + player + b"\rFreeSweeper"


def rmv(clicks, player=b"Ann", *, version=1, mode=0):
    left, top, square = (12, 56, 16) if version == 1 else (0, 0, 24)
    settings = bytes([0, 0, mode, 0]) if version == 1 else bytes([0, 0, mode, 3, 5, 0, square])
    body = b"Vienna\0\1" + bytes([len(player)]) + player + bytes(4) + b"\4\3\0\2\0\0\3\1"
    body += b"\0\0" + settings + (b"" if version == 1 else b"\0\1\1k\2vv")
    for ms, kind, x, y in events(clicks, square):
        body += bytes([CODES[kind]]) + ms.to_bytes(3) + struct.pack(">BHH", 0, x + left, y + top)
        body += b"\x09\0\0\x1c\1\x11"
    body += b"\x10" + bytes(3) + b"sum"
    sizes = [6, 3 + len(player), 12, 2, len(settings)]
    sizes = [0, *sizes] if version == 1 else [*sizes, 7]
    body = struct.pack(">6HIH", *sizes, 0, 3) + body
    start = b"*rmv\0\1" if version == 1 else b"*rmv\0\2\0\0"
    return start + (len(start) + 4 + len(body)).to_bytes(4) + body


def evf(clicks, player=b"Ann", *, version=4, summary=0xE0, settings=0, mode=0):
    data = struct.pack(">5BHBHH", version, summary, settings, 3, 4, 2, 20, mode, 5)
    if version == 3:
        data += bytes(3) + b"Meta\0" + player + bytes(7) + b"\x81\0"
        for ms, kind, x, y in events(clicks, 20):
            data += bytes([CODES[kind]]) + ms.to_bytes(3) + struct.pack(">HH", x, y)
        return data + bytes(33)
    data += bytes(22) + b"Meta\0" + (b"tool\0utf-8\0" if summary & 8 else b"") + player + bytes(3)
    data += b"\0\2id\x81\0\0\1figure\0"
    last_ms = last_x = last_y = 0
    for ms, kind, x, y in events(clicks, 20):
        data += struct.pack(">BHBBhh", 255, ms - last_ms, CODES[kind], 0, x - last_x, y - last_y)
        data += b"\x51\0" + b"\x64\0\1\1" + b"\xc8" + bytes(11) + b"\xc9\0\0\0text\0"
        last_ms, last_x, last_y = ms, x, y
    return data + b"\0\0\3sum"
