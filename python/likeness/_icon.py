"""DMI files, as plain values that can be read, altered and written."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, get_args

from . import _c
from ._calls import Job, StrPath, c_path, c_text, c_texts, checked, checked_bytes
from ._errors import InputError, NotFoundError, warn
from ._options import Direction
from ._pillow import image_of

if TYPE_CHECKING:
    from PIL.Image import Image

_DIRECTIONS: tuple[str, ...] = get_args(Direction)


@dataclass
class State:
    """One state of an icon.

    `frames[f][d]` is the RGBA bytes of frame f in direction d, top row first. There are 1, 4 or 8
    directions: south, north, east, west, southeast, southwest, northeast, northwest. `delay` has
    each frame's time in tenths of a second, a `loop` of 0 is for ever, and a hotspot is (x, y, image).
    """

    name: str
    frames: list[list[bytes]] = field(repr=False)
    delay: list[float]
    loop: int = 0
    rewind: bool = False
    movement: bool = False
    hotspots: list[tuple[int, int, int]] = field(default_factory=list)

    @property
    def dirs(self) -> int:
        return len(self.frames[0]) if self.frames else 0


@dataclass
class Icon:
    """A DMI file. `icon[name]` is the first state of that name, and `states` has all in file order."""

    width: int = 32
    height: int = 32
    states: list[State] = field(default_factory=list)

    @classmethod
    def read(cls, source: StrPath | bytes) -> Icon:
        """Reads a DMI, or a plain PNG as one unnamed state, from its path or its bytes."""
        with Job() as job:
            if isinstance(source, bytes):
                name = b""
                icon = job.make(_c.icon_free, _c.icon_decode, source, len(source))
            else:
                name = c_path(source)
                icon = job.make(_c.icon_free, _c.icon_read, name)
            if caveat := _c.icon_caveat(icon, name):
                warn([f"{os.fsdecode(name) or 'the icon'}: {caveat.decode()}"])
            info = _c.icon_get_info(icon).contents
            size = info.width * info.height * 4
            return cls(info.width, info.height, [_read_state(icon, i, size) for i in range(info.state_count)])

    def to_bytes(self) -> bytes:
        """The DMI file, as small as it goes."""
        states = list(self.states)
        info = _c.IconInfo(_c_int(self.width), _c_int(self.height), len(states))
        packed = [_pack_state(state, info.width, info.height) for state in states]
        facts = (_c.IconState * len(packed))(*(facts for facts, _ in packed))
        return checked_bytes(_c.dmi_encode, info, facts, c_texts([pixels for _, pixels in packed]))

    def write(self, path: StrPath) -> None:
        """Saves the DMI file in one step, so that after a failure the old one is as it was."""
        data = self.to_bytes()
        checked(_c.write_file, c_path(path), data, len(data))

    def add(
        self,
        name: str,
        *frames: Image | Sequence[Image],
        delay: float | Sequence[float] = 1,
        loop: int = 0,
        rewind: bool = False,
        movement: bool = False,
    ) -> State:
        """Appends a state. Each frame is a Pillow image, or a list with one for each direction."""
        rows = [frame if isinstance(frame, Sequence) else [frame] for frame in frames]
        pixels = [[self._pixels_of(image) for image in row] for row in rows]
        delays = list(delay) if isinstance(delay, Sequence) else [delay] * len(frames)
        state = State(name, pixels, delays, loop, rewind, movement)
        self.states.append(state)
        return state

    def image(self, state: str | State = "", *, facing: Direction = "south", frame: int = 1) -> Image:
        """One image of a state, as a Pillow image. Frames count from 1, as in BYOND."""
        found = state if isinstance(state, State) else self[state]
        if not 1 <= frame <= len(found.frames):
            raise NotFoundError(f'state "{found.name}" has no frame {frame}; it has {len(found.frames)}')
        if found.dirs > 1 and facing not in _DIRECTIONS[: found.dirs]:
            raise NotFoundError(f'state "{found.name}" has no facing "{facing}"')
        direction = _DIRECTIONS.index(facing) if found.dirs > 1 else 0
        return image_of((self.width, self.height), found.frames[frame - 1][direction])

    def __getitem__(self, name: str) -> State:
        for state in self.states:
            if state.name == name:
                return state
        raise NotFoundError(f'the icon has no state "{name}"')

    def __contains__(self, name: object) -> bool:
        return any(state.name == name for state in self.states)

    def __iter__(self) -> Iterator[str]:
        return (state.name for state in self.states)

    def _pixels_of(self, image: Image) -> bytes:
        if image.size != (self.width, self.height):
            raise InputError(f"the image is {image.width}x{image.height}, not {self.width}x{self.height}")
        return image.convert("RGBA").tobytes()


def _read_state(icon: int, index: int, image_size: int) -> State:
    facts = _c.icon_get_state(icon, index).contents
    pixels = checked_bytes(_c.icon_state_pixels, icon, index)
    images = [pixels[start : start + image_size] for start in range(0, len(pixels), image_size)]
    return State(
        name=facts.name.decode(errors="surrogateescape"),
        frames=[images[start : start + facts.dirs] for start in range(0, len(images), facts.dirs)],
        delay=facts.delays[: facts.frames],
        loop=facts.loop,
        rewind=facts.rewind,
        movement=facts.movement,
        hotspots=[(spot.x, spot.y, spot.image) for spot in facts.hotspots[: facts.hotspot_count]],
    )


def _c_int(number: Any) -> int:
    """ctypes would wrap a number that is too large."""
    value = ctypes.c_int(number).value
    if value != number:
        raise InputError(f"{number} is too large a number for a DMI")
    return value


def _pack_state(state: State, width: int, height: int) -> tuple[_c.IconState, bytes]:
    """Checks every length, since the library trusts them."""
    frames = [list(frame) for frame in state.frames]
    dirs = len(frames[0]) if frames else 1
    delays, spots = list(state.delay), [_c.Hotspot(*map(_c_int, spot)) for spot in state.hotspots]
    images = [image for frame in frames for image in frame]
    if any(len(frame) != dirs for frame in frames):
        raise InputError(f'state "{state.name}": its frames differ in their number of directions')
    if any(not isinstance(image, bytes) or len(image) != width * height * 4 for image in images):
        raise InputError(
            f'state "{state.name}": each image must be the RGBA bytes of {width}x{height} pixels'
        )
    if len(delays) != len(frames):
        raise InputError(f'state "{state.name}": it has {len(frames)} frames, but {len(delays)} delays')
    facts = _c.IconState(
        name=c_text(state.name),
        dirs=dirs,
        frames=len(frames),
        delays=(ctypes.c_double * len(delays))(*delays),
        loop=_c_int(state.loop),
        rewind=state.rewind,
        movement=state.movement,
        hotspots=(_c.Hotspot * len(spots))(*spots),
        hotspot_count=len(spots),
    )
    return facts, b"".join(images)
