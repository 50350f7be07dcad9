import gc
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import likeness

# Threads that are in the library nearly all the time, and often hold its locks.
BUSY = """
import os, sys, threading, likeness
game = likeness.Game(sys.argv[1])
begun = threading.Barrier(4)
def work(call):
    call()
    begun.wait()
    while True:
        call()
def draw():
    return game.draw(game.dress({"job": "Cook"}))
def spawn():
    return game.spawn("/datum/outfit/assistant", species="newt")
def warn():
    return likeness.dress({"species": "moht"})
for call in (draw, spawn, warn):
    threading.Thread(target=work, args=[call], daemon=True).start()
begun.wait()
"""


def run_script(script: str, checkout: Path) -> str:
    command = [sys.executable, "-W", "ignore", "-c", script, str(checkout)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_use_after_close_is_an_exception(checkout: Path) -> None:
    with likeness.Game(checkout) as game:
        look = game.dress()
    game.close()
    for call in (game.dress, game.catalogue, lambda: game.spawn("/obj/lamp"), lambda: likeness.draw(look)):
        with pytest.raises(likeness.ClosedError, match="this Game is closed"):
            call()
    assert likeness.Game(checkout).draw(look).startswith(b"\x89PNG")


def test_a_look_keeps_its_game_and_the_last_reference_frees_it(checkout: Path) -> None:
    game = likeness.Game(checkout)
    look, expected = game.dress(), game.draw(game.dress())
    handle = weakref.ref(game._open().wardrobe())
    del game
    gc.collect()
    assert likeness.draw(look) == expected
    del look
    assert handle() is None


def test_threads_share_a_game_that_another_closes(checkout: Path) -> None:
    expected = likeness.draw(likeness.Game(checkout).dress(), scale=8)
    game = likeness.Game(checkout)
    begun = threading.Barrier(5, timeout=60)

    def work() -> None:
        first = game.spawn("/datum/outfit/assistant", species="newt")
        begun.wait()
        while True:
            assert game.draw(game.dress(), scale=8) == expected
            assert game.spawn("/datum/outfit/assistant", species="newt") == first

    with ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(work) for _ in range(4)]
        try:
            begun.wait()
            assert game.draw(game.dress(), scale=8) == expected
        finally:
            game.close()
    assert [type(future.exception()) for future in futures] == [likeness.ClosedError] * 4


def test_drawing_lets_other_threads_run(checkout: Path) -> None:
    # With so long an interval, the main thread runs only when the other gives up the GIL itself.
    script = """
import sys, threading, traceback, time, likeness
look = likeness.dress()
sys.setswitchinterval(1000)
def work():
    for _ in range(300):
        likeness.draw(look, scale=32)
thread = threading.Thread(target=work, daemon=True)
thread.start()
while thread.is_alive():
    if "_c.draw_encoded" in "".join(traceback.format_stack(sys._current_frames()[thread.ident])):
        print("ran")
        break
    time.sleep(0.001)
"""
    assert run_script(script, checkout) == "ran\n"


def test_the_interpreter_exits_while_threads_draw(checkout: Path) -> None:
    at_exit = "import atexit; atexit.register(lambda: print(draw()[1:4].decode()))\n"
    for _ in range(3):
        assert run_script(at_exit + BUSY, checkout) == "PNG\n"


def test_a_child_draws_after_a_fork_among_busy_threads(checkout: Path) -> None:
    script = """
import signal
expected = draw(), spawn()
for _ in range(15):
    child = os.fork()
    if child == 0:
        signal.alarm(30)
        os._exit((draw(), spawn()) != expected)
    print(os.waitpid(child, 0)[1], end="")
"""
    assert run_script(BUSY + script, checkout) == "0" * 15
