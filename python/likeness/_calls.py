"""Calling the library: errors, warnings, text, and who frees what."""

import ctypes
import os
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, final

from . import _c
from ._errors import InputError, exception_for, tidy, warn

StrPath = str | os.PathLike[str]
T = TypeVar("T")


def c_text(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    try:
        return _whole(text.encode(errors="surrogateescape"))
    except UnicodeEncodeError:
        raise InputError("a name cannot hold half of a surrogate pair") from None


def c_path(path: StrPath) -> bytes:
    return _whole(os.fsencode(path))


def _whole(text: bytes) -> bytes:
    if b"\0" in text:
        raise InputError("a name or a path cannot hold a NUL character")
    return text


def c_texts(texts: Sequence[bytes]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * len(texts))(*texts)


def checked(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls a function whose last argument is its error."""
    error = _c.Error()
    result = function(*arguments, error)
    if not result:
        raise exception_for(error.status, error.message.decode(errors="replace"))
    return result


def checked_bytes(function: Callable[..., Any], *arguments: object) -> bytes:
    """Calls a function whose last arguments are its bytes and its error."""
    out = _c.Bytes()
    checked(function, *arguments, out)
    return _take(out)


def _take(out: _c.Bytes) -> bytes:
    try:
        return ctypes.string_at(out.data, out.size)
    finally:
        _c.bytes_free(out)


@final
class Job:
    """One piece of work. At its end, what it made is freed, and then its warnings are raised.

    The library gathers the warnings itself, so no Python code ever runs beneath a C frame.
    """

    def __init__(self) -> None:
        self._made: list[tuple[Callable[[int], None], int]] = []
        self._lines = _c.Bytes()
        self.sink = _c.Warnings(_c.collect_warning, ctypes.addressof(self._lines))
        self.warnings: tuple[str, ...] = ()

    def make(self, free: Callable[[int], None], function: Callable[..., Any], *arguments: object) -> int:
        address: int = checked(function, *arguments)
        self._made.append((free, address))
        return address

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, *_: object) -> None:
        for free, address in reversed(self._made):
            free(address)
        if self._lines.data:
            lines = _take(self._lines).decode(errors="replace").split("\n")[:-1]
            self.warnings = tuple(map(tidy, lines))
            warn(self.warnings)


class Handle:
    """A C object, which is freed with its last Python reference. A call holds one while it runs."""

    def __init__(self, address: int, free: Callable[[int], None]) -> None:
        self._as_parameter_ = ctypes.c_void_p(address)
        # At exit, a daemon thread may still be using it.
        weakref.finalize(self, free, address).atexit = False


class Once(Generic[T]):
    """A value that is made when it is first needed, by one thread. A failure is not remembered."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._value: T | None = None
        # One for each process, as the thread that held a parent's lock does not exist in its child.
        self._locks: dict[int, threading.RLock] = {}

    def __call__(self) -> T:
        if self._value is None:
            with self._locks.setdefault(os.getpid(), threading.RLock()):
                if self._value is None:
                    self._value = self._make()
        return self._value
