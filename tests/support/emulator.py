"""pyte, with the three sequences that it lacks and ncurses uses."""

from typing import ClassVar

import pyte


class Screen(pyte.Screen):
    last_character = " "

    @property
    def display(self):
        """The rows as text. pyte's own measures every character, which is many times slower."""
        lines, columns = (self.buffer[y] for y in range(self.lines)), range(self.columns)
        return ["".join([line[x].data for x in columns]) for line in lines]

    def draw(self, data):
        self.last_character = data[-1:]
        super().draw(data)

    def repeat(self, count=1, **_):
        self.draw(self.last_character * (count or 1))

    def scroll_up(self, count=1, **_):
        self._scroll(self.index, 1, count)

    def scroll_down(self, count=1, **_):
        self._scroll(self.reverse_index, 0, count)

    def _scroll(self, step, edge, count):
        row = self.cursor.y
        self.cursor.y = (self.margins or (0, self.lines - 1))[edge]
        for _ in range(count or 1):
            step()
        self.cursor.y = row


class Stream(pyte.ByteStream):
    csi: ClassVar = {**pyte.ByteStream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}
