import shutil
from pathlib import Path

import pytest
from support import PROJECT, run_program

import likeness


@pytest.fixture
def checkout(tmp_path: Path) -> Path:
    """The small game that the C tests use, in a folder whose name is not ASCII."""
    folder = tmp_path / "аванпост 1"
    shutil.copytree(PROJECT / "tests/game/outpost", folder)
    run_program("wardrobe", "build", str(folder / "art"), "-o", str(folder / "icons"))
    likeness.Icon(2, 2, [likeness.State("", [[b"\xff" * 16]], [1])]).write(folder / "icons/swatch.dmi")
    return folder
