"""Exceptions and warnings, and how the library's messages become them."""

import re
import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class Error(Exception):
    """A failure, with one line that names its cause.

    Where the message gives a place, `file`, `line`, `column` and `path` hold it. The path is
    within a JSON text, such as "$.overlays[2].color".
    """

    file: str | None = None
    line: int | None = None
    column: int | None = None
    path: str | None = None


class InputError(Error, ValueError):
    """Malformed data, or an argument that makes no sense."""


class NotFoundError(Error, LookupError):
    """There is no such file, state, type or var."""


class LimitError(Error):
    """The input is past a limit, which the message names."""


class ClosedError(Error, ValueError):
    """A wardrobe or a game was used after it was closed."""


class LikenessWarning(UserWarning):
    """Something was drawn otherwise than it was asked for, such as a misspelt species."""


# Messages about a Python value carry this name, as its lines and columns mean nothing to the caller.
VALUE_NAME = "<value>"

_BY_STATUS: dict[int, type[Error]] = {1: InputError, 2: NotFoundError, 3: LimitError}
_OUT_OF_MEMORY = 4

_LINE = r"line \d+, column \d+: "
_IN_VALUE = re.compile(rf"^(?:{VALUE_NAME}: (?:{_LINE})?|options: (?:{_LINE}\$.*?: )?)")
_JSON_PLACE = re.compile(r"(?:(?P<file>.*?): )?line (?P<line>\d+), column (?P<column>\d+): ")
_JSON_PATH = re.compile(r"(?:^|: )(\$.*?): ")
_CODE_PLACE = re.compile(r"(?:^|: )(?P<file>[^:]+\.dm[ef]?):(?P<line>\d+)", re.IGNORECASE)


def tidy(message: str) -> str:
    return _IN_VALUE.sub("", message)


def exception_for(status: int, message: str) -> Exception:
    if status == _OUT_OF_MEMORY:
        return MemoryError(message)
    message = tidy(message)
    error = _BY_STATUS.get(status, Error)(message)
    if path := _JSON_PATH.search(message):
        error.path = path[1]
    if place := _JSON_PLACE.match(message):
        error.file, error.line, error.column = place["file"], int(place["line"]), int(place["column"])
    elif not path and (place := _CODE_PLACE.search(message)):
        error.file, error.line = place["file"], int(place["line"])
    return error


def warn(messages: Iterable[str]) -> None:
    """Warns on behalf of the nearest caller outside this package."""
    for message in messages:
        frame: FrameType | None = sys._getframe()
        level = 1
        while frame and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, LikenessWarning, stacklevel=level)
