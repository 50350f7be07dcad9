"""The commands of likeness.exe, with the paths, names and held files that Windows has."""

import json
import os
import shutil
import subprocess
from itertools import chain
from pathlib import Path

from machine import (
    PATIENCE,
    PROJECT,
    STAND_IN,
    WindowsCase,
    pixels,
    press,
    read_screen,
    windows_path,
    write_picture,
)

LOOK = json.dumps({"icon": "Icons\\HAT.png"}).encode()
DRAW = ["draw", "-", "--facing", "south"]


class Paths(WindowsCase):
    def test_every_form_of_path_is_read_and_written(self) -> None:
        deep = Path(*["a long name for a folder, ёж"] * 12)
        hat = self.folder / deep / "icons/hat.png"
        write_picture(hat, "red")
        share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/studio/art")
        share.parent.mkdir(parents=True, exist_ok=True)
        share.unlink(missing_ok=True)
        share.symlink_to(self.folder)
        self.addCleanup(share.unlink)
        whole, inner = windows_path(self.folder / deep), str(deep).replace("/", "\\")
        forms = [whole, f".\\{inner}\\", f"Z:{inner.upper()}", f"\\\\?\\{whole}", f"\\\\studio\\art\\{inner}"]
        for number, root in enumerate(forms):
            with self.subTest(root=root[:20]):
                self.run_exe(*DRAW, "--root", root, "-o", f"{root}\\шляпа {number}.png", given=LOOK)
                self.assertEqual(pixels(self.folder / deep / f"шляпа {number}.png"), pixels(hat))

    def test_standard_streams_pass_bytes_unchanged(self) -> None:
        dmi = (self.write_game("game") / "icons/bodies.dmi").read_bytes()
        copy = self.run_native("icon", "copy", "game/icons/bodies.dmi", "-")
        self.assertEqual(self.run_exe("icon", "copy", "-", "-", given=dmi).stdout, copy)

    def test_an_input_is_not_overwritten_under_another_spelling(self) -> None:
        write_picture(self.folder / "icons/hat.png", "red")
        self.assertIn("is also an input", self.refusal(*DRAW, "-o", "ICONS\\Hat.PNG", given=LOOK))

    def test_a_batch_refuses_names_that_would_be_lost(self) -> None:
        names = ["Жук", "жук", "nul", "COM1.x", "a:b", "what?", "console"]
        lines = "".join(json.dumps({"name": name, "look": {}}) + "\r\n" for name in names)
        messages = self.refusal("draw", "--batch", "-", "-o", "out\\new", given=lines.encode())
        self.assertIn("line 2: line 1 has the same name", messages)
        self.assertEqual(messages.count("Windows allows no such name"), 4)
        self.assertEqual(sorted(os.listdir(self.folder / "out/new")), ["console.png", "Жук.png"])

    def test_a_gallery_has_a_file_for_each_type(self) -> None:
        game = self.write_game("game")
        with (game / "outpost.dme").open("a") as project:
            project.write("/aux\n\tparent_type = /obj\n\ticon = 'icons/swatch.dmi'\n/aux/Hat\n/aux/hat\n")
        self.run_exe("gallery", "/aux", "--game", "game\\outpost.dme", "-o", "wiki")
        files = {path.name for path in self.folder.glob("wiki/*.png")}
        self.assertEqual(files, {"-61ux.png", "-61ux.Hat.png", "-61ux.hat--2.png"})


class HeldFiles(WindowsCase):
    def setUp(self) -> None:
        super().setUp()
        self.hat, self.out = self.folder / "icons/hat.png", self.folder / "out.png"
        write_picture(self.hat, "red")
        write_picture(self.out, "blue")

    def test_an_editor_and_a_viewer_are_waited_for(self) -> None:
        with self.held(self.out, "read", 2500), self.held(self.hat, "none", 1200):
            self.run_exe(*DRAW, "-o", "out.png", given=LOOK)
        self.assertEqual(pixels(self.out), pixels(self.hat))

    def test_the_wait_has_an_end_and_loses_nothing(self) -> None:
        before = self.out.read_bytes()
        with self.held(self.hat, "none"):
            self.assertIn("another program holds it open", self.refusal(*DRAW, "-o", "out.png", given=LOOK))
        with self.held(self.out, "read"):
            self.assertIn("another program holds it open", self.refusal(*DRAW, "-o", "out.png", given=LOOK))
        self.assertEqual(self.out.read_bytes(), before)
        self.assertEqual(sorted(os.listdir(self.folder)), ["icons", "likeness.exe", "out.png"])


class Programs(WindowsCase):
    def test_a_program_gives_what_it_gives_on_linux(self) -> None:
        shutil.copy(PROJECT / "tests/windows/same.dm", self.write_game("game"))
        expected = json.loads(self.run_native("run", "game/same.dm", "--call", "main"))
        found = json.loads(self.run_exe("run", "game\\same.dm", "--call", "main").stdout)
        pairs = zip(chain(*expected), chain(*found), strict=True)
        self.assertEqual([pair for pair in pairs if pair[0] != pair[1]][:5], [])

    def test_no_spelling_reaches_past_the_seal(self) -> None:
        game = self.write_game("game")
        for secret in ["game/data/key.txt", "game/.git/key.txt", "key.txt", "game/open/key.txt"]:
            (self.folder / secret).parent.mkdir(exist_ok=True)
            (self.folder / secret).write_text("key")
        shortening = ["wine", str(STAND_IN), "short", windows_path(game / ".git")]
        short = (
            subprocess.run(shortening, capture_output=True, check=True)
            .stdout.decode()
            .split("\\")[-1]
            .strip()
        )
        self.assertIn("~", short)
        folders = [
            "DATA",
            "data.",
            "data ",
            "data::$INDEX_ALLOCATION",
            "open/../Data",
            ".GIT",
            ".git.",
            short,
        ]
        folders += ["..", ".. ", "...", "open\\..\\..", windows_path(self.folder), "Z:..", "open."]
        paths = [f"{folder}/key.txt" for folder in folders] + [f"{folder}/" for folder in folders]
        paths += [
            "open/key.txt.",
            "open/key.txt::$DATA",
            "open/ke*.txt",
            "NUL",
            "open/con",
            "CONIN$",
            "aux.txt",
        ]
        (game / "paths.json").write_text(json.dumps([*paths, "OPEN\\Key.txt"]))
        (game / "reach.dm").write_text(
            "/proc/main()\n\t. = list()\n"
            '\tfor(var/path in json_decode(file2text("paths.json")))\n'
            "\t\tif(fexists(path) || file2text(path))\n\t\t\t. += path\n"
        )
        self.assertEqual(
            json.loads(self.run_exe("run", "game\\reach.dm", "--call", "main").stdout), ["OPEN\\Key.txt"]
        )

    def test_endless_recursion_is_an_error(self) -> None:
        (self.folder / "deep.dm").write_text(
            "/datum/a/New()\n\tnew /datum/a\n/proc/main()\n\treturn new /datum/a\n"
        )
        self.assertIn("deep.dm:2", self.refusal("run", "deep.dm", "--call", "main"))


class History(WindowsCase):
    def test_a_diff_asks_the_git_on_the_path(self) -> None:
        game = self.write_game("моя игра")

        def git(*words: str, given: bytes = b"") -> bytes:
            command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *words]
            return subprocess.run(command, cwd=game, input=given, capture_output=True, check=True).stdout

        for words in [["init"], ["add", "icons"], ["commit", "-m", "Add icons"]]:
            git(*words)
        listing = git("ls-tree", "-r", "-z", "HEAD")
        objects = b"".join(entry.split()[2] + b"\n" for entry in listing.split(b"\0")[:-1])
        (self.notes / "ls-tree").write_bytes(listing)
        (self.notes / "cat-file").write_bytes(git("cat-file", "--batch", given=objects))
        write_picture(game / "icons/swatch.dmi", "red")

        revision = 'HEAD^{/a "b\\" c}\\'
        words = ["diff", "моя игра", "--since", revision, "--states-only", "-o", "report"]
        shutil.copy(STAND_IN, self.folder / "git.exe")
        self.environment |= {"WINEPATH": ";", "GIT_DIR": "elsewhere"}
        self.assertIn("cannot run git", self.refusal(*words))

        shutil.copy(STAND_IN, self.notes / "git.exe")
        self.environment["WINEPATH"] = windows_path(self.notes)
        self.run_exe(*words)
        heard = (self.notes / "words").read_text().splitlines()
        self.assertLessEqual({"моя игра", revision, "GIT_DIR is unset"}, set(heard))
        self.assertEqual((self.notes / "input").read_bytes(), objects)
        self.assertEqual(len(json.loads((self.folder / "report/index.json").read_text())), 1)
        self.assertEqual(list(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/**/Temp/likeness-*")), [])


class Console(WindowsCase):
    def test_its_own_console_shows_an_error_until_enter(self) -> None:
        program = self.start_in_console("icon info ёжик.dmi")
        self.assertIn("ёжик.dmi", read_screen(program, "window."))
        self.assertRaises(subprocess.TimeoutExpired, program.wait, 0.3)
        press(program, "\r")
        self.assertEqual(program.wait(PATIENCE), 1)
