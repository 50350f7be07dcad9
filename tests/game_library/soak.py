"""Draws fresh looks as jobs, 64 at a time, while calling iconforge's cleanup in a loop.

Every answer must be the one that the release build gives, and memory must stay within the budget."""

import argparse
import json
import re
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path

from game import BUILDS, add_icons, our_looks, running

AT_ONCE = 64
MIB = 2**20
# Code, stacks, a renderer for each thread and the jobs under way are outside the budget, but do not grow.
OVERHEAD_MIB = 24

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--build", choices=BUILDS, default="linux32")
parser.add_argument("--count", type=int, default=100_000)
parser.add_argument("--budget", type=int, default=64, help="in MiB")
parser.add_argument("--root", type=Path, help="the folder that the looks' icons are in")
parser.add_argument("looks", type=Path, nargs="*", help="default: our own")
options = parser.parse_args()


def fresh_calls(looks):
    """Each has a colour of its own."""
    texts = [json.dumps(look) for look in looks]
    for number in range(options.count):
        color = f"#{number * 0x9E3779 % 2**24:06x}"
        look = re.sub(r'"#[0-9a-fA-F]{6}"', f'"{color}"', texts[number % len(texts)])
        yield ("likeness_preview", look, {"lights_off": 1}) if number // len(texts) % 2 else ("likeness_draw", look)


def peak_mib(game):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{game.process.pid}/status").read_text())[1]) / 1024


def draw_at_once(game, calls, times):
    jobs = []
    for name, *arguments in calls:
        jobs.append(game.call(name + "_async", *arguments))
        times["submit"].append(game.microseconds)
    for job in jobs:
        reply = "NO RESULTS YET"
        while reply == "NO RESULTS YET":
            assert game.call("iconforge_cleanup") == "Ok"
            reply = game.call("likeness_check", job)
            times["poll"].append(game.microseconds)
        yield reply


def soak(game, reference, looks):
    times = {"submit": [], "poll": []}
    most_cached = early_peak = 0
    started = time.monotonic()
    calls = fresh_calls(looks)
    while batch := list(islice(calls, AT_ONCE)):
        for call, reply in zip(batch, list(draw_at_once(game, batch, times)), strict=True):
            assert "data:image/png" in reply and reply == reference.call(*call), reply[:200]
        most_cached = max(most_cached, game.ask("likeness_stats")["cache_bytes"])
        if len(times["submit"]) <= options.count // 10:
            early_peak = peak_mib(game)

    cleanups = len(times["poll"])
    stats = game.ask("likeness_stats")
    print(f"{options.build}: {options.count} looks right in {time.monotonic() - started:.0f} s, {cleanups} cleanups")
    print(f"  cache at most {most_cached / MIB:.1f} MiB of {options.budget}, after {stats['cache_loads']} loads")
    print(f"  peak resident {early_peak:.1f} MiB after a tenth, {peak_mib(game):.1f} MiB at the end")
    print("  " + ", ".join(f"median {name} {statistics.median(us):.1f} us" for name, us in times.items()))
    assert most_cached <= options.budget * MIB
    assert stats["interned"] == stats["unfinished_jobs"] == stats["uncollected_jobs"] == 0, stats
    # Wine's own memory would count too.
    assert game.is_windows or peak_mib(game) <= options.budget + OVERHEAD_MIB


with tempfile.TemporaryDirectory() as scratch:
    root = options.root or Path(scratch)
    if not options.root:
        add_icons(root)
    with running(options.build, root) as game, running("release", root) as reference:
        game.ask("likeness_set_budget", options.budget)
        soak(game, reference, [json.loads(path.read_text()) for path in options.looks] or our_looks())
