"""Holds another system's build of the program against the release build: the same looks, and the same pixels.

Usage: same_pixels.py COMMAND...
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from cases import filter_looks, random_look
from game import BUILD, PROJECT, our_looks
from PIL import Image

OPTIONS = [["--time", "300"], ["--lights", "off", "--background", "plasteel", "--scale", "2"]]


def lines(key, values):
    return "".join(
        json.dumps({"name": f"n{number}", key: value}) + "\n" for number, value in enumerate(values)
    )


def results(command, folder):
    def run(*arguments, text=None):
        done = subprocess.run(
            [*command, *arguments], cwd=folder, input=text, capture_output=True, check=False, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    chance = random.Random(8)
    characters = [json.loads(path.read_text()) for path in sorted(PROJECT.glob("examples/characters/*.json"))]
    characters += [
        json.loads(run("dress", "--random", str(seed), "--print", "character")) for seed in range(5)
    ]
    looks = [
        json.loads(line)["look"]
        for line in run("dress", "--batch", "-", text=lines("character", characters)).splitlines()
    ]
    yield "the looks of characters", looks

    looks = looks + our_looks() + [json.loads(look) for look in filter_looks()]
    looks += [random_look(chance, 2) for _ in range(150)]
    for options in OPTIONS:
        run("draw", "--batch", "-", "-o", "drawn", *options, text=lines("look", looks))
        for number, look in enumerate(looks):
            with Image.open(Path(folder, "drawn", f"n{number}.png")) as image:
                yield f"{options} of {json.dumps(look)}", (image.size, image.convert("RGBA").tobytes())


with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
    count = 0
    for (name, expected), (_, found) in zip(
        results([BUILD / "likeness"], ours), results(sys.argv[1:], theirs), strict=True
    ):
        assert expected == found, f"The builds differ in {name}"
        count += 1
    print(f"{count} results are the same.")
