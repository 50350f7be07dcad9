import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import decoded, run_program

import likeness

COOK = "/datum/outfit/assistant/cook"


def test_a_game_dresses_as_the_command_line_does(checkout: Path) -> None:
    character = '{"species": "newt", "job": "Cook"}'
    look = run_program("dress", "-", "--game", str(checkout), given=character).decode()
    expected = run_program("draw", "-", "--game", str(checkout), "--format", "png", "-o", "-", given=look)
    game = likeness.Game(checkout / "outpost.dme")
    assert decoded(likeness.draw(game.dress(character))) == decoded(expected)
    assert "newt" in [entry.id for entry in game.catalogue("species")]


def test_no_spawn_depends_on_an_earlier_one(checkout: Path) -> None:
    game = likeness.Game(checkout)
    newt, human = game.spawn(COOK, species="newt"), game.spawn(COOK, species="human")
    assert newt != human
    assert human.to_dict() == json.loads(
        run_program("spawn", COOK, "--species", "human", "--game", str(checkout))
    )
    assert game.spawn(COOK, species="newt") == newt


def test_a_game_of_no_family_spawns_with_vars(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "plain.dme").write_text(
        "/obj/sign{icon = 'sign.dmi'; var/list/sizes}\n/obj/sign/New()\n\talpha = sizes[2]\n"
    )
    likeness.Icon(1, 1, [likeness.State("", [[b"\xff" * 4]], [1])]).write(tmp_path / "sign.dmi")
    monkeypatch.chdir(tmp_path)
    game = likeness.Game(".")
    monkeypatch.chdir(tmp_path.parent)
    look = game.spawn("/obj/sign", var={"color": "#ff0000", "sizes": [1, 200], "density": True})
    assert likeness.image(look, facing="south").getpixel((0, 31)) == (255, 0, 0, 200)
    with pytest.raises(likeness.NotFoundError, match='did you mean "/obj/sign"'):
        game.spawn("/obj/sing")


def test_adult_content_is_off_unless_it_is_asked_for(checkout: Path) -> None:
    (checkout / "likeness_adapter.dm").write_text("/obj/poster/icon = 'icons/lewd.dmi'\n")
    (checkout / "icons/lewd.dmi").write_bytes((checkout / "icons/swatch.dmi").read_bytes())
    with pytest.raises(likeness.InputError, match="adult content"):
        likeness.Game(checkout).spawn("/obj/poster")
    assert (
        likeness.Game(checkout, adult_content=True).spawn("/obj/poster").to_dict()["icon"] == "icons/lewd.dmi"
    )


def test_a_fault_in_the_code_has_its_file_and_line_and_can_be_mended(checkout: Path) -> None:
    code = checkout / "code/jobs.dm"
    sound = code.read_text()
    code.write_text("\n\n#error unfinished\n" + sound)
    game = likeness.Game(checkout)
    with pytest.raises(likeness.InputError, match="unfinished") as caught:
        game.dress()
    assert (caught.value.file, caught.value.line) == ("code/jobs.dm", 3)
    code.write_text(sound)
    assert game.dress().to_dict()["overlays"]


def test_wardrobe_files_are_stacked_on_a_game(checkout: Path, tmp_path: Path) -> None:
    likeness.Icon(32, 32, [likeness.State("moss", [[b"\0\x80\0\xff" * 1024]], [1])]).write(
        tmp_path / "moss.dmi"
    )
    floor = {"id": "moss", "name": "Moss", "icon": "moss.dmi", "state": "moss"}
    (tmp_path / "more.json").write_text(json.dumps({"wardrobe": 1, "backgrounds": [floor]}))
    game = likeness.Game(checkout, tmp_path / "more.json")
    assert game.image(game.dress(), background="moss").getpixel((0, 0)) == (0, 128, 0, 255)


def test_a_players_file_is_imported(checkout: Path) -> None:
    file = checkout / "preferences.json"
    expected = json.loads(run_program("import", str(file), "--game", str(checkout)))
    assert likeness.Game(checkout).import_characters(file) == expected != []


def test_endless_recursion_in_a_thread_does_not_overflow_its_stack(tmp_path: Path) -> None:
    (tmp_path / "plain.dme").write_text("/obj/nest/New()\n\tnew /obj/nest\n")
    with ThreadPoolExecutor(1) as pool, pytest.warns(likeness.LikenessWarning):
        look = pool.submit(likeness.Game(tmp_path).spawn, "/obj/nest").result()
    assert "limit" in "".join(look.warnings)
