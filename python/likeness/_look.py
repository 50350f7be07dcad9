"""Looks, and turning what callers give into JSON."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _c
from ._calls import c_path, checked_bytes
from ._errors import VALUE_NAME, Error, InputError, NotFoundError
from ._icon import Icon

if TYPE_CHECKING:
    from ._wardrobe import Wardrobe

JsonSource = Mapping[str, Any] | str | bytes | os.PathLike[str]


@dataclass(frozen=True)
class Look:
    """An appearance, ready to draw. It remembers the wardrobe or game whose icons it names."""

    json: str = field(repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    wardrobe: Wardrobe | None = field(default=None, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """A copy that can be altered, under BYOND's var names."""
        look: dict[str, Any] = json.loads(self.json)
        return look


def _plain(value: object) -> object:
    if isinstance(value, Look):
        return value.to_dict()
    if isinstance(value, Icon):
        value = value.to_bytes()
    if isinstance(value, bytes):
        return checked_bytes(_c.icon_inline, value, len(value)).decode()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"JSON has no place for a {type(value).__name__}")


_encoder = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain)


def encode(value: object) -> bytes:
    try:
        return _encoder.encode(value).encode()
    except Error:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"it cannot be written as JSON: {error}") from None


def read_json(source: JsonSource | Look) -> tuple[bytes, bytes | None]:
    """The text, and the name that messages give it. A str is always text, so a user's cannot open a file."""
    if isinstance(source, Look):
        return source.json.encode(), VALUE_NAME.encode()
    if isinstance(source, Mapping):
        return encode(source), VALUE_NAME.encode()
    if isinstance(source, str):
        return source.encode(errors="surrogatepass"), None
    if isinstance(source, bytes):
        return source, None
    if not isinstance(source, os.PathLike):
        raise TypeError(f"expected a dict, JSON text or a Path, not {type(source).__name__}")
    name = c_path(source)
    try:
        return Path(source).read_bytes(), name
    except OSError as cause:
        kind = NotFoundError if isinstance(cause, FileNotFoundError) else Error
        error = kind(f"{os.fspath(source)}: {cause.strerror}")
        error.file = os.fspath(source)
        raise error from cause
