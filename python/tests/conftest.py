import shutil
from pathlib import Path

import pytest
from support import PROJECT, run_program

import likeness


@pytest.fixture(scope="session")
def outpost(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The small game that the C tests use, with its icons made."""
    folder = tmp_path_factory.mktemp("game") / "outpost"
    shutil.copytree(PROJECT / "tests/game/outpost", folder)
    run_program("wardrobe", "build", str(folder / "art"), "-o", str(folder / "icons"))
    likeness.Icon(2, 2, [likeness.State("", [[b"\xff" * 16]], [1])]).write(folder / "icons/swatch.dmi")
    return folder


@pytest.fixture
def checkout(outpost: Path, tmp_path: Path) -> Path:
    """A copy for one test, in a folder whose name is not ASCII."""
    return shutil.copytree(outpost, tmp_path / "аванпост 1")
