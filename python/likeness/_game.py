"""A game's checkout, whose own code dresses characters and spawns types."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import cast

from . import _c
from ._calls import Handle, Job, Once, StrPath, c_path, c_text, c_texts, checked, checked_bytes
from ._drawer import Drawer
from ._errors import InputError
from ._look import Look, encode
from ._wardrobe import Resources, Wardrobe, folders_of, load_wardrobe


@dataclass(frozen=True)
class _GameResources(Resources):
    spawner: Callable[[], Handle]


class Game(Wardrobe):
    """A checkout, by its folder or its .dme, with any wardrobe files stacked on its own choices.

    Its code starts when it is first needed, which takes seconds: once for characters, and once for
    spawn(). Any number of threads may share a game.
    """

    def __init__(
        self,
        checkout: StrPath,
        *files: StrPath,
        adult_content: bool = False,
        memory_budget: int | None = None,
    ) -> None:
        # Absolute, since the working folder may change before the code starts.
        path = c_path(os.path.abspath(checkout))
        stacked = [c_path(file) for file in files]
        with Job() as job:
            folder = _c.game_folder(job.make(_c.game_free, _c.game_open, path))

        def start_wardrobe() -> Handle:
            with Job() as job:
                game = job.make(_c.game_free, _c.game_open, path)
                _c.game_allow_adult_content(game, adult_content)
                return load_wardrobe(stacked, _c.game_wardrobe, game)

        def start_spawner() -> Handle:
            options = _c.SpawnOptions(allows_adult_content=adult_content)
            return Handle(checked(_c.spawner_open, path, options), _c.spawner_free)

        wardrobe = Once(start_wardrobe)
        # Only stacked files bring floors and icon folders, so without them drawing needs none of the code.
        floors = wardrobe() if stacked else load_wardrobe([], _c.wardrobe_load)
        drawer = Drawer([folder, *folders_of(floors)], floors, memory_budget)
        self._resources = _GameResources(drawer, wardrobe, Once(start_spawner))

    def spawn(
        self,
        type: str,
        *,
        var: Mapping[str, object] | None = None,
        species: str | None = None,
        worn: bool = False,
    ) -> Look:
        """The look of a new object, mob or turf, or of a human in an outfit, such as "/obj/item/wrench".

        `var` sets vars before New(). `worn` shows a human who wears or holds the item, of that `species`.
        """
        settings = [_setting(name, value) for name, value in (var or {}).items()]
        spawner = cast(_GameResources, self._open()).spawner()
        with Job() as job:
            options = _c.SpawnOptions(
                vars=c_texts(settings),
                var_count=len(settings),
                species=None if species is None else c_text(species),
                worn=worn,
                warnings=job.sink,
            )
            text = checked_bytes(_c.spawner_spawn, spawner, c_text(type), options)
        return self._look(text, job)


def _setting(name: str, value: object) -> bytes:
    if "=" in name:
        raise InputError(f'"{name}" is not the name of a var')
    if isinstance(value, bool):
        value = int(value)
    return c_text(name) + b"=" + (c_text(value) if isinstance(value, str) else encode(value))
