"""Draws Space Station 13's characters and sprites as the game's client does.

png = likeness.draw(likeness.dress({"species": "moth"}))

The functions use the built-in wardrobe. Open a Wardrobe or a Game for other choices and icons.
"""

from . import _c
from ._builtin import catalogue, change, draw, dress, image, preview, random_character, wear
from ._errors import ClosedError, Error, InputError, LikenessWarning, LimitError, NotFoundError
from ._game import Game
from ._icon import Icon, State
from ._look import Look
from ._options import DrawOptions, ImageOptions, PreviewOptions
from ._wardrobe import Entry, Wardrobe

__version__: str = _c.version().decode()

__all__ = [
    "ClosedError",
    "DrawOptions",
    "Entry",
    "Error",
    "Game",
    "Icon",
    "ImageOptions",
    "InputError",
    "LikenessWarning",
    "LimitError",
    "Look",
    "NotFoundError",
    "PreviewOptions",
    "State",
    "Wardrobe",
    "catalogue",
    "change",
    "draw",
    "dress",
    "image",
    "preview",
    "random_character",
    "wear",
]

# So that tracebacks and pickles give the public names.
for _class in (ClosedError, Error, InputError, LikenessWarning, LimitError, NotFoundError):
    _class.__module__ = __name__
