"""A user's Windows, as far as Wine plays one: likeness.exe in a folder of its own, and stand-ins."""

import os
import select
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build"
STAND_IN = BUILD / "windows64/stand_in.exe"
PATIENCE = 60


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def pixels(path: Path) -> bytes:
    with Image.open(path) as image:
        return bytes(image.convert("RGBA").tobytes())


def write_picture(path: Path, color: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", (32, 32), color).save(path, "PNG")


def wait_until(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def read_screen(program: "subprocess.Popen[bytes]", last_word: str) -> str:
    assert program.stdout
    shown = b""
    while last_word.encode() not in shown:
        assert select.select([program.stdout], [], [], PATIENCE)[0], shown
        more = os.read(program.stdout.fileno(), 4096)
        assert more, shown
        shown += more
    return shown.decode()


def press(program: "subprocess.Popen[bytes]", keys: str) -> None:
    assert program.stdin
    os.write(program.stdin.fileno(), keys.encode())


class WindowsCase(unittest.TestCase):
    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name, "Мои файлы 絵")
        self.notes = Path(temporary.name, "notes")
        self.notes.mkdir()
        self.folder.mkdir()
        self.program = shutil.copy(BUILD / "dist/likeness.exe", self.folder)
        self.environment = os.environ | {"STAND_IN": windows_path(self.notes)}

    def run_exe(
        self, *words: str, given: bytes = b"", status: int = 0
    ) -> "subprocess.CompletedProcess[bytes]":
        done = subprocess.run(
            ["wine", self.program, *words],
            cwd=self.folder,
            env=self.environment,
            input=given,
            capture_output=True,
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr.decode())
        return done

    def start_in_console(self, words: str) -> "subprocess.Popen[bytes]":
        command = ["wine", str(STAND_IN), "console", f"likeness.exe {words}"]
        pipe = subprocess.PIPE
        program = subprocess.Popen(command, cwd=self.folder, env=self.environment, stdin=pipe, stdout=pipe)
        self.enterContext(program)
        self.addCleanup(program.kill)
        return program

    def refusal(self, *words: str, given: bytes = b"") -> str:
        return self.run_exe(*words, given=given, status=1).stderr.decode()

    def run_native(self, *words: str) -> bytes:
        return subprocess.run(
            [BUILD / "likeness", *words], cwd=self.folder, stdout=subprocess.PIPE, check=True
        ).stdout

    def write_game(self, name: str) -> Path:
        game = self.folder / name
        shutil.copytree(PROJECT / "tests/game/outpost", game)
        self.run_native("wardrobe", "build", f"{name}/art", "-o", f"{name}/icons")
        write_picture(game / "icons/swatch.dmi", "white")
        return game

    @contextmanager
    def held(self, path: Path, sharing: str, ms: int | None = None) -> Iterator[None]:
        """Another program has the file open, for `ms` or else for the whole block."""
        command = ["wine", str(STAND_IN), "hold", windows_path(path), sharing, str(ms or 0)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            assert holder.stdin and holder.stdout
            self.assertEqual(holder.stdout.readline(), b"held\n")
            if ms:
                holder.stdin.close()
            yield
