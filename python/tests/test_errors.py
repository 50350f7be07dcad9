import pickle
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import likeness
from likeness import InputError, LimitError, NotFoundError

BAD_LOOK = '{\n  "overlays": [{"color": "bleu"}]}'
ENDLESS: dict[str, Any] = {}
ENDLESS["overlays"] = [ENDLESS]


def draw_with(**options: Any) -> bytes:
    return likeness.draw({}, **options)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: draw_with(scal=2), InputError, '^no option "scal"; did you mean "scale"'),
        (lambda: draw_with(scale=2**32 + 1), InputError, "^scale takes a whole number from 1 to 256"),
        (lambda: draw_with(time=float("nan")), InputError, "JSON"),
        (lambda: draw_with(background="plastel"), NotFoundError, 'did you mean "plasteel"'),
        (lambda: draw_with(scale=256), LimitError, "limit"),
        (lambda: likeness.draw(ENDLESS), InputError, "JSON"),
        (lambda: likeness.draw({"icon": b"GIF89a"}), InputError, "GIF"),
        (lambda: likeness.draw({"color": {1}}), TypeError, "no place for a set"),
        (lambda: likeness.draw(Path("missing.json")), NotFoundError, "^missing.json: "),
        (lambda: likeness.dress(7), TypeError, "not int"),  # type: ignore[arg-type]
        (lambda: likeness.dress(outfit="suit"), InputError, "outfit takes job"),  # type: ignore[arg-type]
        (lambda: likeness.dress(only="Head\0"), InputError, "NUL"),
        (lambda: likeness.change({}, {"species": "moht"}), InputError, '^The wardrobe has no species "moht"'),
        (lambda: likeness.catalogue("hats"), NotFoundError, "it has .*hair"),
        (lambda: likeness.random_character(-1), InputError, "seed"),
        (lambda: likeness.Wardrobe(root="missing"), NotFoundError, "missing"),
        (lambda: likeness.Wardrobe(memory_budget=-1), InputError, "memory_budget"),
        (lambda: likeness.Game("missing"), NotFoundError, "missing"),
        (lambda: pickle.dumps(likeness.Wardrobe().dress()), TypeError, r"\.json"),
    ],
)
def test_bad_input_is_an_exception(call: Callable[[], object], kind: type[Exception], words: str) -> None:
    with pytest.raises(kind, match=words):
        call()


def place_of(look: Any) -> tuple[str | None, int | None, int | None, str | None]:
    with pytest.raises(InputError) as caught:
        likeness.draw(look)
    error: InputError = pickle.loads(pickle.dumps(caught.value))
    return error.file, error.line, error.column, error.path


def test_an_error_knows_its_place(tmp_path: Path) -> None:
    file = tmp_path / "a look.json"
    file.write_bytes(BAD_LOOK.encode())
    assert place_of(file) == (str(file), 2, 26, "$.overlays[0].color")
    assert place_of(BAD_LOOK) == (None, 2, 26, "$.overlays[0].color")
    assert place_of({"overlays": [{"color": "bleu"}]}) == (None, None, None, "$.overlays[0].color")


def test_a_warning_points_at_the_caller_and_stays_with_the_look() -> None:
    with pytest.warns(likeness.LikenessWarning) as caught:
        look = likeness.dress({"species": "moht", "job": "chfe"})
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert look.warnings == tuple(str(warning.message) for warning in caught)
    assert any(line.startswith('$.species: the wardrobe has no species "moht"') for line in look.warnings)


def test_a_warning_may_be_made_an_error() -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(likeness.LikenessWarning, match="cap_1"):
            likeness.draw({"icon": "builtin/wear_hats.dmi", "icon_state": "cap_11"})


def test_what_c_cannot_take_is_refused_before_the_call() -> None:
    with pytest.raises(likeness.InputError, match="surrogate"):
        likeness.wear({}, "hair", "\ud800")
    with pytest.raises(TypeError, match="float"):
        likeness.random_character(1.5)  # type: ignore[arg-type]
