"""Drives a game library through host.c, in a folder that stands in for a game's."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build"

# Each build's host, and the library that it loads. The first is the one that the C tests cover.
BUILDS = {
    "release": ("linux64/host", "liblikeness_byond.so"),
    "linux32": ("linux32/host", "dist/liblikeness_byond.so"),
    "linux64": ("linux64/host", "dist/liblikeness_byond64.so"),
    "windows32": ("windows32/host.exe", "dist/likeness_byond.dll"),
    "windows64": ("windows64/host.exe", "dist/likeness_byond64.dll"),
}
# Without a UTF-8 locale Wine cannot name our files. It need not install Mono or Gecko.
WINE = {"WINEPREFIX": str(BUILD / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",
        "LC_ALL": "C.UTF-8"}


class Game:
    def __init__(self, build, folder, other_library=None):
        host, library = BUILDS[build]
        command = [BUILD / host, BUILD / library]
        if other_library:  # It may not survive the skewed stack that ours is tried on.
            command[1:] = [other_library, "--aligned"]
        self.build, self.folder, self.is_windows = build, folder, host.endswith(".exe")
        if self.is_windows:
            command = ["wine", command[0], "Z:" + str(command[1]).replace("/", "\\")]
        self.process = subprocess.Popen(command, cwd=folder, env=os.environ | WINE, stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)
        self.unread = b""
        self.microseconds = 0

    def call(self, name, *arguments):
        """Arguments that are not text go as JSON."""
        words = [name, str(len(arguments))]
        words += [word if isinstance(word, str) else json.dumps(word, ensure_ascii=False) for word in arguments]
        self.process.stdin.write("".join(word + "\0" for word in words).encode())
        self.process.stdin.flush()
        while self.unread.count(0) < 2:
            more = self.process.stdout.read1()
            assert more, f"{self.build}: the host died in {name}, with status {self.process.wait()}"
            self.unread += more
        elapsed, reply, self.unread = self.unread.split(b"\0", 2)
        self.microseconds = float(elapsed)
        return reply.decode()

    def ask(self, name, *arguments):
        return decode(self.call(name, *arguments))

    def collect(self, job):
        while (reply := self.call("likeness_check", job)) == "NO RESULTS YET":
            time.sleep(0.001)
        return reply


def decode(reply):
    assert reply.startswith("{"), reply
    return json.loads(reply)


@contextmanager
def running(build, folder, other_library=None):
    game = Game(build, folder, other_library)
    try:
        yield game
        game.process.stdin.close()
        assert game.process.wait(timeout=30) == 0, f"{build}: the host did not end cleanly"
    finally:
        game.process.kill()


def add_icons(folder):
    """Our looks name built-in icons, which a game library lacks, so they become files."""
    command = [BUILD / "likeness", "wardrobe", "build", PROJECT / "wardrobe/art", "-o", folder / "builtin"]
    subprocess.run(command, check=True, capture_output=True)


def our_looks():
    paths = [PROJECT / "examples/look.json", *sorted(PROJECT.glob("bench/looks/*.json"))]
    return [json.loads(path.read_text()) for path in paths]
