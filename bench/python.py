"""Times the installed Python package beside the command line, on the same random characters.

Usage: python bench/python.py build/likeness [CHECKOUT]
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import likeness


def program_seconds(*command: str, lines: str) -> float:
    """Processor time, less that of a run with one line, which is start-up."""

    def run(text: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, input=text.encode(), capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return run(lines) - run(lines.partition("\n")[0])


def main(program: str, checkout: str | None = None) -> None:
    warnings.simplefilter("ignore", likeness.LikenessWarning)
    wardrobe = likeness.Game(checkout) if checkout else likeness.Wardrobe()
    game = ["--game", checkout] if checkout else []
    count = 200 if checkout else 2000
    characters = [wardrobe.random_character(seed) for seed in range(count)]

    def report(name: str, ours: float, theirs: float) -> None:
        print(f"{name}: {ours / count * 1e6:.0f} us in Python, {theirs / count * 1e6:.0f} us in a batch")

    started = time.process_time()
    looks = [wardrobe.dress(character) for character in characters]
    ours = time.process_time() - started
    lines = "\n".join(json.dumps({"name": str(i), "character": c}) for i, c in enumerate(characters))
    report("dress", ours, program_seconds(program, "dress", "--batch", "-", *game, lines=lines))

    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        started = time.process_time()
        for i, look in enumerate(looks):
            Path(first, f"{i}.png").write_bytes(likeness.draw(look))
        ours = time.process_time() - started
        lines = "\n".join(f'{{"name":"{i}","look":{look.json}}}' for i, look in enumerate(looks))
        command = (program, "draw", "--batch", "-", "--threads", "1", "-o", second, *game)
        report("draw to a file", ours, program_seconds(*command, lines=lines))

    started = time.process_time()
    for look in looks:
        likeness.draw(look)
    print(f"draw to bytes: {(time.process_time() - started) / count * 1e6:.0f} us")

    for threads in (1, 2):
        with ThreadPoolExecutor(threads) as pool:
            started = time.perf_counter()
            list(
                pool.map(lambda look: likeness.draw(look, format="gif", turntable=True, scale=4), looks[:200])
            )
            print(f"turning GIFs on {threads} threads: {200 / (time.perf_counter() - started):.0f} a second")


if __name__ == "__main__":
    main(*sys.argv[1:])
