"""Times iconforge_generate in a library of build/dist and in another for the same system. Run scripts/dist first."""

import argparse
import json
import os
import random
import re
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/game_library"))
from game import running

ROUNDS, CALLS, CALLS_PER_CLEANUP = 5, 200, 100
COLOR = re.compile("#[0-9a-f]{6}")


def recolored(recipe: str, seed: int) -> str:
    return COLOR.sub(lambda match: f"#{random.Random(f'{seed}{match[0]}').getrandbits(24):06x}", recipe)


def median_microseconds(build: str, root: Path, library: Path | None, recipe: str) -> float:
    times = []
    with tempfile.TemporaryDirectory() as output, running(build, root, library) as game:
        for number in range(CALLS):
            if number % CALLS_PER_CLEANUP == 0:
                game.call("iconforge_cleanup")
            reply = game.ask("iconforge_generate", f"{output}/", str(number), recolored(recipe, number), "0", "0", "1")
            assert not reply["error"], reply["error"]
            times.append(game.microseconds)
    return median(times)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("build", choices=["linux32", "linux64"])
parser.add_argument("other_library", type=Path)
parser.add_argument("root", type=Path, help="the folder that the recipes' icons are in")
parser.add_argument("recipes", type=Path, nargs="+")
options = parser.parse_args()

# iconforge is at its fastest on one thread for a job this small.
os.environ["RAYON_NUM_THREADS"] = "1"
for path in options.recipes:
    recipe = json.dumps(json.loads(path.read_bytes()), separators=(",", ":"))
    libraries = (options.other_library.resolve(), None)
    rounds = [[median_microseconds(options.build, options.root, library, recipe) for library in libraries]
              for _ in range(ROUNDS)]
    theirs, ours = sorted(rounds, key=lambda pair: pair[0] / pair[1])[ROUNDS // 2]
    print(f"| {path.stem} | {theirs:,.0f} us | {ours:,.0f} us | {theirs / ours:.0f}x |")
