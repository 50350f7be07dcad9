"""The types of the picture options. The library reads and checks their values."""

from collections.abc import Sequence
from typing import Literal, TypedDict

Direction = Literal["south", "north", "east", "west", "southeast", "southwest", "northeast", "northwest"]
Outfit = Literal["job", "loadout", "underwear", "naked"]


class ImageOptions(TypedDict, total=False):
    """The options of a still picture."""

    canvas: Literal["grow", "tile"]
    facing: Direction | Literal["all"] | int
    scale: int
    time: float
    walking: bool
    lights: Literal["on", "off", "mask"]
    bloom: int
    background: str | None
    plane: int | Sequence[int] | Literal["all"]
    all_planes: bool
    see_invisible: int


class DrawOptions(ImageOptions, total=False):
    """The options of a picture's file, which may move."""

    format: Literal["png", "apng", "gif", "dmi"]
    motion: Literal["still", "animated", "turntable"]
    animate: bool
    turntable: bool
    fps: int


class PreviewOptions(TypedDict, total=False):
    """The options of a drawing for the preview component."""

    lights: Literal["on", "off"]
    lights_off: bool
    still: bool
    max_patches: int
    max_patch_pixels: int
