"""Holds each library of build/dist against the release build: the same replies, and the same pixels."""

import base64
import io
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cases import HAT, REFUSALS, cases
from game import BUILD, BUILDS, add_icons, decode, our_looks, running
from PIL import Image

DATA_URL = re.compile(r"data:image/png;base64,([A-Za-z0-9+/=]+)")
NEVER_JOBS = {"iconforge_generate_headless", "likeness_flat_icon", "likeness_keep_icon"}
SYSTEM_LIBRARIES = {"libc.so.6", "libm.so.6", "KERNEL32.dll", "msvcrt.dll"}


def content(png):
    image = Image.open(io.BytesIO(png))
    return image.size, image.convert("RGBA").tobytes(), image.info.get("Description")


def outcome(game, reply, files):
    assert reply == "OK" or not decode(reply).get("error"), reply
    pictures = [base64.b64decode(text) for text in DATA_URL.findall(reply)]
    pictures += [(game.folder / name).read_bytes() for name in files]
    return DATA_URL.sub("", reply), [content(png) for png in pictures]


def run_cases(game):
    """Every other call that can be a job is one, so that the library's own threads draw too."""
    for number, (name, arguments, files) in enumerate(cases()):
        as_job = number % 2 and name not in NEVER_JOBS
        reply = game.collect(game.call(name + "_async", *arguments)) if as_job else game.call(name, *arguments)
        yield name, outcome(game, reply, files)


def check_refusals(game):
    whole = (game.folder / HAT["icon"]).read_bytes()
    (game.folder / "damaged.dmi").write_bytes(whole[:20] + b"\xff" + whole[21:])
    for words, *call in REFUSALS:
        reply = game.call(*call)
        assert words in reply and not reply.startswith("{"), reply
    assert not list(game.folder.rglob("*.tmp")), "a temporary file was left"
    if game.build.endswith("32"):
        assert "16 M pixels" in game.call("likeness_draw", HAT, "", {"scale": 65})
        crowd = {"transform": [60, 0, 0, 0, 60, 0], "overlays": [HAT] * 200}
        assert "200000000 pixel operations" in game.call("likeness_draw", crowd)


def check_changed_file(game):
    sprites = {"a": {"icon_file": "moving.dmi", "icon_state": "cap_1", "transform": []}}
    shutil.copy(game.folder / HAT["icon"], game.folder / "moving.dmi")
    assert not game.ask("iconforge_generate", "out", "m", sprites)["error"]
    shutil.copy(game.folder / "builtin/eyes.dmi", game.folder / "moving.dmi")
    assert "cap_1" in game.ask("iconforge_generate", "out", "m", sprites)["warnings"][0]
    look = {"icon": "moving.dmi", "icon_state": "cap_1"}
    assert game.ask("likeness_draw", look)["warnings"]
    shutil.copy(game.folder / HAT["icon"], game.folder / "moving.dmi")
    assert not game.ask("likeness_draw", look)["warnings"]
    (game.folder / "moving.dmi").unlink()
    assert "no such file" in game.call("likeness_draw", look)


def check_reboots(game):
    """On Windows the library stays while it has threads, and a reset ends those."""
    look = our_looks()[-1]
    for resets in (False, True) * 3:
        for _ in range(40):
            game.call("likeness_draw_async", look, "", {"scale": 8})
        if resets:
            assert game.call("likeness_reset") == "{}"
        assert game.call("reload") == ("kept" if game.is_windows and not resets else "unloaded")
        game.ask("likeness_draw", HAT)
    # And the process ends with jobs under way.
    for _ in range(40):
        game.call("likeness_draw_async", look, "", {"scale": 8})


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def exports_of(library):
    if library.suffix == ".dll":
        headers = output_of("x86_64-w64-mingw32-objdump", "-p", library)
        return set(re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.MULTILINE))
    return set(output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", library).split())


def check_file(library):
    exports = exports_of(library)
    assert exports == exports_of(BUILD / BUILDS["release"][1]), exports
    assert all(re.fullmatch(r"(iconforge|likeness)_\w+|get_version", name) for name in exports), exports
    needed = set(re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", output_of("objdump", "-p", library)))
    assert needed and needed <= SYSTEM_LIBRARIES, needed
    assert b"wear_hats.dmi" not in library.read_bytes(), "it carries the built-in wardrobe"


def main():
    expected = vectors = None
    with tempfile.TemporaryDirectory() as scratch:
        add_icons(Path(scratch) / "icons")
        for build in ["release", *(sys.argv[1:] or list(BUILDS)[1:])]:
            if build != "release":
                check_file(BUILD / BUILDS[build][1])
            folder = shutil.copytree(Path(scratch) / "icons", Path(scratch) / f"{build} jeu à 駅")
            with running(build, folder) as game:
                outcomes = list(run_cases(game))
                expected = expected or outcomes
                different = [(i, name) for i, (name, got) in enumerate(outcomes) if got != expected[i][1]]
                assert not different, f"{build} differs in {different}"
                vectors = vectors or game.ask("likeness_stats")["vectors"]
                assert game.ask("likeness_stats")["vectors"] == vectors != "none"
                check_refusals(game)
                check_changed_file(game)
                check_reboots(game)
            print(f"{build}: {len(outcomes)} cases, with {vectors}")


main()
