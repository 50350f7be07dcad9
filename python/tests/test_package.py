import asyncio
import ctypes
import re
import runpy
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from support import PROJECT, decoded

import likeness
from likeness import _c


def test_the_installed_package_is_whole() -> None:
    folder = Path(likeness.__file__).parent
    assert likeness.__version__ == metadata.version("likeness")
    assert (folder / "py.typed").exists()
    assert "yyjson" in (folder / "LICENCES.txt").read_text(encoding="utf-8")


def test_the_structs_are_laid_out_as_in_the_headers() -> None:
    source = ["#include <likeness/likeness.h>"]
    for name, struct in vars(_c).items():
        if isinstance(struct, type) and issubclass(struct, ctypes.Structure) and hasattr(struct, "_fields_"):
            c_name = "lk" + re.sub("[A-Z]", r"_\g<0>", name).lower()
            # Options begin with their size, so the library's may have grown.
            if not issubclass(struct, _c.Options):
                source.append(f'_Static_assert(sizeof({c_name}) == {ctypes.sizeof(struct)}, "");')
            for field, *_ in struct._fields_:
                place = getattr(struct, field)
                source.append(f'_Static_assert(offsetof({c_name}, {field}) == {place.offset}, "");')
                source.append(f'_Static_assert(sizeof((({c_name} *)0)->{field}) == {place.size}, "");')
    assert len(source) > 100
    command = ["cc", "-fsyntax-only", "-I", str(PROJECT / "include"), "-xc", "-"]
    subprocess.run(command, input="\n".join(source).encode(), check=True)


def test_only_images_need_pillow(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    assert likeness.Icon.read(likeness.draw(likeness.dress(), format="dmi"))[""].dirs == 4
    with pytest.raises(ImportError, match="pip install pillow"):
        likeness.image({})


def test_the_manuals_examples_run(checkout: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    checkout.rename(tmp_path / "tgstation")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    manual = (PROJECT / "docs/python.md").read_text(encoding="utf-8")
    Path("manual.py").write_text("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)))
    names = runpy.run_path("manual.py")
    assert decoded(names["png"])[0][0][1] >= 32
    assert len(decoded(names["gif"])) == 2
    assert len(decoded(Path("lizard.gif").read_bytes())) >= 4


def test_the_bot_answers() -> None:
    bot = runpy.run_path(str(PROJECT / "examples/bot.py"))

    def answer(*arguments: object) -> AsyncMock:
        interaction = AsyncMock()
        asyncio.run(bot["character"].callback(interaction, *arguments))
        send: AsyncMock = interaction.response.send_message
        return send

    expected = likeness.draw(
        likeness.dress({"species": "moth", "job": "chef"}), scale=4, background="plasteel"
    )
    assert answer("moth", "chef").call_args.kwargs["file"].fp.read() == expected
    assert answer("moth", None, True).call_args.kwargs["file"].fp.read(3) == b"GIF"
    assert 'did you mean "moth"' in answer("moht").call_args.args[0]
    assert [choice.value for choice in asyncio.run(bot["suggest_species"](None, "MOT"))] == ["moth"]
