import io
import json
import random
from pathlib import Path
from typing import Any

import pytest
from PIL import Image
from support import run_program

import likeness
from likeness import Icon, State

DOT = b"\1\2\3\xff"


def random_state(chance: random.Random, pixel_count: int) -> State:
    def image() -> bytes:
        return b"".join(chance.choice([bytes(4), chance.randbytes(3) + b"\x80"]) for _ in range(pixel_count))

    dirs, frames = chance.choice([1, 4, 8]), chance.randint(1, 3)
    return State(
        name=chance.choice(["", " a = b ", 'say "\\n"', "шапка", "\udcf8\udce0", "tab\t\r"]),
        frames=[[image() for _ in range(dirs)] for _ in range(frames)],
        delay=[chance.choice([0.5, 1, 12.25]) for _ in range(frames)],
        loop=chance.randint(0, 2),
        rewind=chance.random() < 0.5,
        movement=chance.random() < 0.5,
        hotspots=[(chance.randint(-5, 5), 2, 1) for _ in range(chance.randint(0, 2))],
    )


def test_an_icon_comes_back_as_it_was_written() -> None:
    chance = random.Random(1)
    for _ in range(40):
        width, height = chance.randint(1, 5), chance.randint(1, 5)
        icon = Icon(
            width, height, [random_state(chance, width * height) for _ in range(chance.randint(0, 4))]
        )
        assert Icon.read(icon.to_bytes()) == icon


def test_added_images_are_where_the_command_line_and_the_renderer_find_them(tmp_path: Path) -> None:
    icon = Icon()
    frames = [[Image.new("RGB", (32, 32), (frame, facing, 9)) for facing in range(4)] for frame in range(2)]
    icon.add("glow", *frames, delay=[1, 2.5], loop=3)
    icon.write(tmp_path / "a.dmi")
    (facts,) = json.loads(run_program("icon", "info", str(tmp_path / "a.dmi"), "--json"))["states"]
    assert [facts[key] for key in ("name", "dirs", "delay", "loop")] == ["glow", 4, [1, 2.5], 3]
    drawn = likeness.image({"icon": icon, "icon_state": "glow"}, facing="east", time=150)
    assert drawn.getpixel((5, 5)) == (1, 2, 9, 255)
    assert Icon.read(tmp_path / "a.dmi").image("glow", facing="east", frame=2).tobytes() == drawn.tobytes()
    assert (list(icon), "glow" in icon, "dim" in icon) == (["glow"], True, False)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": "a\nb"}, "newline"),
        ({"name": "a\0b"}, "NUL"),
        ({"frames": [], "delay": []}, "needs a frame"),
        ({"frames": [[DOT, DOT]]}, "1, 4 or 8"),
        ({"frames": [[DOT] * 4, [DOT]], "delay": [1, 1]}, "differ"),
        ({"frames": [[b"\0"]]}, "RGBA bytes of 1x1"),
        ({"frames": [[DOT]] * 4097, "delay": [1] * 4097}, "limit"),
        ({"delay": []}, "0 delays"),
        ({"delay": [float("inf")]}, "finite"),
        ({"loop": -1}, "below 0"),
        ({"loop": 2**32}, "too large"),
    ],
)
def test_a_bad_state_is_refused_and_the_file_stays(
    fields: dict[str, Any], words: str, tmp_path: Path
) -> None:
    file = tmp_path / "a.dmi"
    file.write_bytes(b"old")
    sound: dict[str, Any] = {"name": "a", "frames": [[DOT]], "delay": [1]}
    with pytest.raises(likeness.Error, match=words):
        Icon(1, 1, [State(**sound | fields)]).write(file)
    assert file.read_bytes() == b"old"


def test_what_an_icon_lacks_is_named() -> None:
    icon = Icon(1, 1, [State("a", [[DOT] * 4], [1])])
    with pytest.raises(likeness.NotFoundError, match='no state "b"'):
        icon.image("b")
    with pytest.raises(likeness.NotFoundError, match="no frame 0"):
        icon.image("a", frame=0)
    with pytest.raises(likeness.NotFoundError, match='no facing "northeast"'):
        icon.image("a", facing="northeast")
    with pytest.raises(likeness.InputError, match="2x2, not 1x1"):
        icon.add("b", Image.new("RGBA", (2, 2)))
    with pytest.raises(likeness.InputError, match="cannot be 0x1"):
        Icon(0, 1).to_bytes()


def test_reading_an_apng_warns_of_its_later_frames() -> None:
    file = io.BytesIO()
    Image.new("RGB", (1, 1), "red").save(file, "PNG", save_all=True, append_images=[Image.new("RGB", (1, 1))])
    with pytest.warns(likeness.LikenessWarning, match="only the first frame"):
        assert Icon.read(file.getvalue())[""].frames == [[b"\xff\0\0\xff"]]
