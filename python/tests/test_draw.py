import json
import pickle
import re
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pytest
from support import PROJECT, decoded, run_program

import likeness

CYBORG = PROJECT / "examples/characters/cyborg.json"


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, "--format png"),
        (
            {"scale": 3, "facing": "east", "canvas": "tile"},
            "--format png --scale 3 --facing east --canvas tile",
        ),
        ({"lights": "off", "bloom": 0, "facing": 1}, "--format png --lights off --bloom 0 --facing north"),
        ({"background": "plasteel", "time": 250}, "--format png --background plasteel --time 250"),
        ({"plane": (13, 0), "see_invisible": 9}, "--format png --plane 13 --plane 0 --see-invisible 9"),
        ({"turntable": True, "background": None}, "--format apng --turntable"),
        (
            {"format": "gif", "turntable": True, "background": "#123"},
            "--format gif --turntable --background #123",
        ),
    ],
)
def test_pictures_are_the_command_lines(options: Any, flags: str) -> None:
    look = run_program("dress", str(CYBORG)).decode()
    expected = run_program("draw", "-", "-o", "-", *flags.split(), given=look)
    assert decoded(likeness.draw(likeness.dress(CYBORG), **options)) == decoded(expected)


@pytest.mark.parametrize(
    ("command", "typed"), [("draw", likeness.DrawOptions), ("preview", likeness.PreviewOptions)]
)
def test_every_option_of_the_command_line_has_a_type(command: str, typed: Any) -> None:
    flags = re.findall(r"^  --([\w-]+)", run_program(command, "--help").decode(), re.MULTILINE)
    names = {flag.replace("-", "_") for flag in flags} - {"root", "game", "batch", "threads", "help"}
    assert names == typed.__optional_keys__


def test_an_image_has_the_pngs_pixels() -> None:
    look = likeness.dress(CYBORG)
    image = likeness.image(look, scale=2, facing="west")
    assert image.mode == "RGBA"
    assert [(image.size, image.tobytes())] == decoded(likeness.draw(look, scale=2, facing="west"))
    with pytest.raises(likeness.InputError, match=r"turntable is an option of draw\(\)"):
        likeness.image(look, turntable=True)  # type: ignore[call-arg]


def test_a_preview_is_the_command_lines() -> None:
    look = likeness.dress(CYBORG)
    expected = json.loads(run_program("preview", "-", "--lights", "off", given=look.json))
    assert likeness.preview(look, lights="off") == expected != likeness.preview(look)


def test_dress_takes_the_command_lines_options() -> None:
    expected = run_program("dress", str(CYBORG), "--outfit", "naked", "--only", "Chest")
    assert likeness.dress(CYBORG, outfit="naked", only="Chest").to_dict() == json.loads(expected)
    assert (
        likeness.dress(outfit="underwear")
        == likeness.dress({"preview_pref": "underwear"})
        != likeness.dress()
    )


def test_a_character_may_be_a_mapping_text_or_a_path() -> None:
    text = CYBORG.read_text()
    look = likeness.dress(CYBORG)
    assert likeness.dress(MappingProxyType(json.loads(text))) == look
    assert likeness.dress("\ufeff" + text.replace("\n", "\r\n")) == likeness.dress(text.encode()) == look


def test_text_never_opens_a_file() -> None:
    with pytest.raises(likeness.InputError, match="JSON"):
        likeness.dress(str(CYBORG))


def test_a_look_is_a_value() -> None:
    look = likeness.dress({"species": "moth"})
    assert (
        likeness.draw(pickle.loads(pickle.dumps(look)))
        == likeness.draw(look.to_dict())
        == likeness.draw(look)
    )
    assert likeness.draw({"overlays": [look]}) == likeness.draw({"overlays": [look.to_dict()]})


def test_random_characters_follow_their_seed() -> None:
    expected = json.loads(run_program("dress", "--random", "7", "--print", "character"))
    assert likeness.random_character(7) == expected
    assert likeness.random_character() != likeness.random_character()


def test_the_catalogue_is_the_command_lines() -> None:
    expected = [likeness.Entry(**row) for row in json.loads(run_program("wardrobe", "list", "--json"))]
    assert likeness.catalogue() == expected
    assert likeness.catalogue("species") == [entry for entry in expected if entry.kind == "species"]


def test_changes_give_a_new_character() -> None:
    given = {"species": "moth", "job": "chef"}
    assert likeness.change(given, {"job": None}) == {"character": 1, "species": "moth"}
    assert likeness.wear(given, "clothing", "Scarf")["loadout_list"] == {"scarf": {}}
    assert given == {"species": "moth", "job": "chef"}


def test_a_wardrobe_finds_icons_beside_its_files_and_in_its_roots(tmp_path: Path) -> None:
    (tmp_path / "hats.json").write_bytes((PROJECT / "examples/wardrobe_hat/wardrobe.json").read_bytes())
    run_program("wardrobe", "build", str(PROJECT / "examples/wardrobe_hat"), "-o", str(tmp_path))
    wardrobe = likeness.Wardrobe(tmp_path / "hats.json", memory_budget=1 << 20)
    look = wardrobe.dress({"loadout_list": {"fez": {}}})
    assert (
        likeness.draw(look)
        == likeness.Wardrobe(root=tmp_path).draw(look.json)
        != likeness.draw(likeness.dress())
    )
    assert likeness.Wardrobe(root=[PROJECT, str(tmp_path)]).draw(look) == likeness.draw(look)
    with pytest.raises(likeness.NotFoundError, match=r"fez\.dmi"):
        likeness.draw(look.json)
