"""The functions that need no setting up: they share one built-in wardrobe."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ._calls import Job, Once
from ._look import JsonSource, Look
from ._options import DrawOptions, ImageOptions, Outfit, PreviewOptions
from ._wardrobe import Character, Entry, Wardrobe

if TYPE_CHECKING:
    from PIL.Image import Image
    from typing_extensions import Unpack


class _Shared(Wardrobe):
    """Its looks name no wardrobe, so they can be pickled, and nobody can close it through them."""

    def _look(self, text: bytes, job: Job) -> Look:
        return Look(text.decode(), job.warnings)


_shared = Once(_Shared)


def _wardrobe_of(look: Look | JsonSource) -> Wardrobe:
    return (look.wardrobe if isinstance(look, Look) else None) or _shared()


def dress(character: JsonSource = "{}", *, outfit: Outfit | None = None, only: str | None = None) -> Look:
    """The look of a character, such as {"species": "moth"}. See Wardrobe.dress."""
    return _shared().dress(character, outfit=outfit, only=only)


def draw(look: Look | JsonSource, **options: Unpack[DrawOptions]) -> bytes:
    """The bytes of a picture's file. By default it is a still PNG of the four facings side by side."""
    return _wardrobe_of(look).draw(look, **options)


def image(look: Look | JsonSource, **options: Unpack[ImageOptions]) -> Image:
    """A still picture, as an RGBA Pillow image."""
    return _wardrobe_of(look).image(look, **options)


def preview(look: Look | JsonSource, **options: Unpack[PreviewOptions]) -> dict[str, Any]:
    """The drawing that the preview component shows."""
    return _wardrobe_of(look).preview(look, **options)


def catalogue(kind: str | None = None) -> list[Entry]:
    """Every built-in choice, or those of one kind, such as "species", "hair" or "clothing"."""
    return _shared().catalogue(kind)


def random_character(seed: int | None = None) -> Character:
    """A random character. The same seed gives the same one on every machine."""
    return _shared().random_character(seed)


def change(character: JsonSource, patch: Mapping[str, Any]) -> Character:
    """The character after a merge patch. One that is not allowed raises a sentence for the player."""
    return _shared().change(character, patch)


def wear(character: JsonSource, kind: str, id: str) -> Character:
    """The character with one entry of the catalogue, by its id or name, put on wherever it goes."""
    return _shared().wear(character, kind, id)
