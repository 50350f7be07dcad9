import io
import subprocess
from pathlib import Path

from PIL import Image, ImageSequence

PROJECT = Path(__file__).parents[2]
PROGRAM = PROJECT / "build/likeness"


def run_program(*arguments: str, given: str = "") -> bytes:
    command = [str(PROGRAM), *arguments]
    return subprocess.run(command, input=given.encode(), stdout=subprocess.PIPE, check=True).stdout


def decoded(file: bytes) -> list[tuple[tuple[int, int], bytes]]:
    """The size and the pixels of each frame."""
    with Image.open(io.BytesIO(file)) as image:
        return [(frame.size, frame.convert("RGBA").tobytes()) for frame in ImageSequence.Iterator(image)]
