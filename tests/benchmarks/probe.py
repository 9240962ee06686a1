"""A program in a pty, timed by its raw bytes. An emulator would be slower than what it measures."""

import os
import select
import time

from tests.support.commands import ROOT
from tests.support.terminal import Terminal


class Probe(Terminal):
    def __init__(self, command, size=(80, 24), **env):
        super().__init__(program=command, size=size, env=env, cwd=env.get("HOME") or ROOT)
        # Popen returns once the program is loaded, so the cost of forking this process is left out.
        self.began = time.perf_counter()

    def read(self, timeout):
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        self.raw += os.read(self.master, 1 << 16)
        self.heard = time.perf_counter()
        return True

    def until(self, marker):
        """Wait for some bytes, and return the time at which they came."""
        self.await_(lambda: marker in self.raw, repr(marker))
        self.raw = b""
        return self.heard

    def drain(self, quiet):
        while self.read(quiet):
            pass


def first_frame(command, marker, size=(80, 24), **env):
    with Probe(command, size, **env) as probe:
        return probe.until(marker) - probe.began
