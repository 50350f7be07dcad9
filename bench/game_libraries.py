"""Times blocking calls in each library of build/dist, from inside its host. Run scripts/build and scripts/dist first."""

import json
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/game_library"))
from game import BUILDS, add_icons, our_looks, running

ROUNDS, CALLS = 15, 40


def best_median(game, *call):
    def timed():
        game.ask(*call)
        # As likeness_flat_icon does. Replacing a file would make the file system wait for the disk.
        Path(game.folder, "flat.dmi").unlink(missing_ok=True)
        return game.microseconds

    return min(statistics.median(timed() for _ in range(CALLS)) for _ in range(ROUNDS))


with tempfile.TemporaryDirectory() as scratch:
    add_icons(Path(scratch))
    plain, _, glowing = our_looks()
    print("| Library | Example, PNG | Example, DMI file | Glowing, PNG | Glowing, by handle | Glowing, dark drawing |")
    for build in list(BUILDS)[1:]:
        with running(build, scratch) as game:
            handle = json.dumps(game.ask("likeness_intern", glowing)["handle"])
            calls = [("likeness_draw", plain), ("likeness_draw", plain, "flat.dmi", {"facing": 2}),
                     ("likeness_draw", glowing), ("likeness_draw", handle),
                     ("likeness_preview", glowing, {"lights_off": 1})]
            print(f"| {build} |", *(f"{best_median(game, *call):.0f} |" for call in calls))
