"""Wardrobes: what characters choose from, and where their icons are."""

from __future__ import annotations

import itertools
import json
import operator
import os
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn, get_args

from . import _c
from ._calls import Handle, Job, StrPath, c_path, c_text, c_texts, checked, checked_bytes
from ._drawer import Drawer
from ._errors import ClosedError, InputError, NotFoundError
from ._look import JsonSource, Look, encode, read_json
from ._options import DrawOptions, ImageOptions, Outfit, PreviewOptions

if TYPE_CHECKING:
    from PIL.Image import Image
    from typing_extensions import Self, Unpack

Character = dict[str, Any]
Roots = StrPath | Iterable[StrPath]

_OUTFITS = (None, *get_args(Outfit))


@dataclass(frozen=True)
class Entry:
    """One choice of a wardrobe. A character may name it by its `id` or its `name`."""

    kind: str
    id: str
    name: str
    slot: str | None = None


@dataclass(frozen=True)
class Resources:
    """All that an open wardrobe holds in C. Each call keeps a reference, so closing cannot free it early."""

    drawer: Drawer
    wardrobe: Callable[[], Handle]


def load_wardrobe(files: list[bytes], load: Callable[..., Any], *before: object) -> Handle:
    with Job() as job:
        options = _c.WardrobeOptions(files=c_texts(files), file_count=len(files), warnings=job.sink)
        return Handle(checked(load, *before, options), _c.wardrobe_free)


def folders_of(wardrobe: Handle) -> list[bytes]:
    return list(itertools.takewhile(bool, (_c.wardrobe_folder(wardrobe, i) for i in itertools.count())))


class Wardrobe:
    """The built-in wardrobe, or wardrobe files stacked in order, where "builtin" names ours.

    Icon paths start from each `root`, and then from the files' own folders. `memory_budget` is the
    bytes that cached icons may take. Any number of threads may share a wardrobe.
    """

    def __init__(self, *files: StrPath, root: Roots = (), memory_budget: int | None = None) -> None:
        roots = [c_path(root)] if isinstance(root, str | os.PathLike) else [c_path(folder) for folder in root]
        wardrobe = load_wardrobe([c_path(file) for file in files], _c.wardrobe_load)
        drawer = Drawer(roots + folders_of(wardrobe), wardrobe, memory_budget)
        self._resources: Resources | None = Resources(drawer, lambda: wardrobe)

    def dress(
        self, character: JsonSource = "{}", *, outfit: Outfit | None = None, only: str | None = None
    ) -> Look:
        """The look of a character. A choice that cannot be shown is a warning, and its default is drawn.

        `outfit` takes the place of the character's own. `only` is one limb, such as "Left Arm", or one slot.
        """
        if outfit not in _OUTFITS:
            raise InputError(f'outfit takes {"|".join(get_args(Outfit))}, not "{outfit}"')
        resources = self._open()
        wardrobe = resources.wardrobe()
        context = _c.game_context(wardrobe) or resources.drawer.context
        with Job() as job:
            part = None if only is None else c_text(only)
            options = _c.DressOptions(outfit=_OUTFITS.index(outfit), only=part, warnings=job.sink)
            look = job.make(
                _c.appearance_release, _c.dress, context, _parse(job, wardrobe, character), options
            )
            text = checked_bytes(_c.appearance_save, look, None)
        return self._look(text, job)

    def draw(self, look: Look | JsonSource, **options: Unpack[DrawOptions]) -> bytes:
        """The bytes of a picture's file. By default it is a still PNG of the four facings side by side."""
        return self._open().drawer.draw(look, options)

    def image(self, look: Look | JsonSource, **options: Unpack[ImageOptions]) -> Image:
        """A still picture, as an RGBA Pillow image."""
        return self._open().drawer.image(look, options)

    def preview(self, look: Look | JsonSource, **options: Unpack[PreviewOptions]) -> dict[str, Any]:
        """The drawing that the preview component shows."""
        return self._open().drawer.preview(look, options)

    def catalogue(self, kind: str | None = None) -> list[Entry]:
        """Every choice, or those of one kind, such as "species", "hair" or "clothing"."""
        rows = json.loads(checked_bytes(_c.wardrobe_list, self._open().wardrobe()))
        entries = [
            Entry(row["kind"], row["id"], row["name"], row.get("slot"))
            for row in rows
            if kind in (None, row["kind"])
        ]
        if kind is not None and not entries:
            kinds = ", ".join(sorted({row["kind"] for row in rows}))
            raise NotFoundError(f'the wardrobe has no kind "{kind}"; it has {kinds}')
        return entries

    def random_character(self, seed: int | None = None) -> Character:
        """A random character. The same seed and wardrobe give the same one on every machine."""
        seed = random.getrandbits(64) if seed is None else operator.index(seed)
        if not 0 <= seed < 2**64:
            raise InputError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed}")
        wardrobe = self._open().wardrobe()
        with Job() as job:
            return _as_dict(job.make(_c.character_release, _c.character_random, wardrobe, seed))

    def change(self, character: JsonSource, patch: Mapping[str, Any]) -> Character:
        """The character after a merge patch. One that is not allowed raises a sentence for the player."""
        text = encode(patch)
        return self._changed(character, _c.character_change, text, len(text))

    def wear(self, character: JsonSource, kind: str, id: str) -> Character:
        """The character with one entry of the catalogue, by its id or name, put on wherever it goes."""
        return self._changed(character, _c.character_wear, c_text(kind), c_text(id))

    def import_characters(self, preferences: JsonSource) -> list[dict[str, Any]]:
        """Reads the file that a game exports for a player, as {"slot", "name", "character", "unmatched"}."""
        wardrobe = self._open().wardrobe()
        text, name = read_json(preferences)
        options = _c.CharacterOptions(name=name)
        return list(json.loads(checked_bytes(_c.import_preferences, wardrobe, text, len(text), options)))

    def close(self) -> None:
        """Frees the memory as soon as the calls under way have ended. Later calls raise ClosedError."""
        self._resources = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"a {type(self).__name__} cannot be copied or pickled; send a look's .json in its place"
        )

    def _open(self) -> Resources:
        resources = self._resources
        if resources is None:
            raise ClosedError(f"this {type(self).__name__} is closed")
        return resources

    def _look(self, text: bytes, job: Job) -> Look:
        return Look(text.decode(), job.warnings, self)

    def _changed(self, character: JsonSource, change: Callable[..., Any], *arguments: object) -> Character:
        wardrobe = self._open().wardrobe()
        with Job() as job:
            return _as_dict(
                job.make(_c.character_release, change, _parse(job, wardrobe, character), *arguments)
            )


def _parse(job: Job, wardrobe: Handle, character: JsonSource) -> int:
    text, name = read_json(character)
    options = _c.CharacterOptions(name=name, warnings=job.sink)
    return job.make(_c.character_release, _c.character_parse, wardrobe, text, len(text), options)


def _as_dict(character: int) -> Character:
    return dict(json.loads(_c.character_json(character)))
