"""The C API as ctypes sees it. The headers in include/likeness say what each name means."""

import ctypes
from ctypes import POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from ._fork import call_lock


class Error(Structure):
    _fields_ = (("status", c_int), ("message", c_char * 1024))


class Bytes(Structure):
    _fields_ = (("data", c_void_p), ("size", c_size_t))


class Warnings(Structure):
    _fields_ = (("report", c_void_p), ("user", c_void_p))


class Options(Structure):
    def __init__(self, **fields: object) -> None:
        super().__init__(ctypes.sizeof(self), **fields)


class ContextOptions(Options):
    _fields_ = (
        ("size", c_size_t),
        ("roots", POINTER(c_char_p)),
        ("root_count", c_size_t),
        ("memory_budget", c_size_t),
        ("cpu", c_int),
    )


class WardrobeOptions(Options):
    _fields_ = (
        ("size", c_size_t),
        ("json", c_char_p),
        ("json_size", c_size_t),
        ("json_name", c_char_p),
        ("files", POINTER(c_char_p)),
        ("file_count", c_size_t),
        ("warnings", Warnings),
    )


class ParseOptions(Options):
    _fields_ = (("size", c_size_t), ("name", c_char_p), ("defaults", c_void_p), ("warnings", Warnings))


class CharacterOptions(Options):
    _fields_ = (("size", c_size_t), ("name", c_char_p), ("warnings", Warnings))


class DressOptions(Options):
    _fields_ = (("size", c_size_t), ("outfit", c_int), ("only", c_char_p), ("warnings", Warnings))


class SpawnOptions(Options):
    _fields_ = (
        ("size", c_size_t),
        ("vars", POINTER(c_char_p)),
        ("var_count", c_size_t),
        ("species", c_char_p),
        ("worn", c_bool),
        ("allows_adult_content", c_bool),
        ("warnings", Warnings),
        ("log", Warnings),
    )


class PictureInfo(Structure):
    _fields_ = tuple(
        (name, c_int) for name in ("width", "height", "facings", "facing_width", "x", "y", "frames", "plays")
    )


class IconInfo(Structure):
    _fields_ = (("width", c_int), ("height", c_int), ("state_count", c_size_t))


class Hotspot(Structure):
    _fields_ = (("x", c_int), ("y", c_int), ("image", c_int))


class IconState(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("dirs", c_int),
        ("frames", c_int),
        ("delays", POINTER(c_double)),
        ("loop", c_int),
        ("rewind", c_bool),
        ("movement", c_bool),
        ("hotspots", POINTER(Hotspot)),
        ("hotspot_count", c_size_t),
    )


_PATH = str(Path(__file__).with_name("liblikeness.so"))
_with_gil = ctypes.PyDLL(_PATH)
_without_gil = ctypes.CDLL(_PATH)


def _declare(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = library["lk_" + name]
    function.restype, function.argtypes = result, arguments
    return function


def _quick(name: str, result: Any, *arguments: Any) -> Any:
    """A function that takes less time than handing over the GIL would."""
    return _declare(_with_gil, name, result, *arguments)


def _slow(name: str, result: Any, *arguments: Any) -> Any:
    """A function during which other threads run."""
    function = _declare(_without_gil, name, result, *arguments)

    def call(*values: object) -> object:
        with call_lock():
            return function(*values)

    return call


_any, _text, _size = c_void_p, c_char_p, c_size_t
_out, _error, _warnings = POINTER(Bytes), POINTER(Error), POINTER(Warnings)

version = _quick("version", _text)
collect_warning = ctypes.cast(_with_gil.lk_collect_warning, c_void_p).value
bytes_free = _quick("bytes_free", None, _out)
write_file = _slow("write_file", c_bool, _text, _text, _size, _error)
context_new = _quick("context_new", _any, POINTER(ContextOptions), _error)
context_free = _quick("context_free", None, _any)

appearance_parse = _slow("appearance_parse", _any, _any, _text, _size, POINTER(ParseOptions), _error)
appearance_save = _quick("appearance_save", c_bool, _any, _any, _out, _error)
appearance_release = _quick("appearance_release", None, _any)

renderer_new = _quick("renderer_new", _any, _any, _error)
renderer_free = _quick("renderer_free", None, _any)
draw_options_parse = _quick(
    "draw_options_parse", _any, _any, _any, _text, _size, _warnings, POINTER(c_int), _error
)
draw_options_free = _quick("draw_options_free", None, _any)
draw = _slow("draw", _any, _any, _any, _any, _error)
draw_encoded = _slow("draw_encoded", c_bool, _any, _any, _any, c_int, _out, _error)
picture_get_info = _quick("picture_get_info", POINTER(PictureInfo), _any)
picture_pixels = _quick("picture_pixels", _any, _any, c_int)
picture_free = _quick("picture_free", None, _any)

preview_options_parse = _quick("preview_options_parse", _any, _text, _size, _warnings, _error)
preview_options_free = _quick("preview_options_free", None, _any)
preview = _slow("preview", _any, _any, _any, _any, _error)
drawing_json = _quick("drawing_json", c_bool, _any, _any, _out, _error)
drawing_release = _quick("drawing_release", None, _any)

wardrobe_load = _slow("wardrobe_load", _any, POINTER(WardrobeOptions), _error)
wardrobe_free = _quick("wardrobe_free", None, _any)
wardrobe_folder = _quick("wardrobe_folder", _text, _any, _size)
wardrobe_list = _slow("wardrobe_list", c_bool, _any, _out, _error)

character_parse = _slow("character_parse", _any, _any, _text, _size, POINTER(CharacterOptions), _error)
character_random = _slow("character_random", _any, _any, c_uint64, _error)
character_change = _slow("character_change", _any, _any, _text, _size, _error)
character_wear = _slow("character_wear", _any, _any, _text, _text, _error)
character_json = _quick("character_json", _text, _any)
character_release = _quick("character_release", None, _any)
dress = _slow("dress", _any, _any, _any, POINTER(DressOptions), _error)
import_preferences = _slow(
    "import_preferences", c_bool, _any, _text, _size, POINTER(CharacterOptions), _out, _error
)

game_open = _slow("game_open", _any, _text, _error)
game_free = _quick("game_free", None, _any)
game_folder = _quick("game_folder", _text, _any)
game_allow_adult_content = _quick("game_allow_adult_content", None, _any, c_bool)
game_wardrobe = _slow("game_wardrobe", _any, _any, POINTER(WardrobeOptions), _error)
game_context = _quick("game_context", _any, _any)
spawner_open = _slow("spawner_open", _any, _text, POINTER(SpawnOptions), _error)
spawner_spawn = _slow("spawner_spawn", c_bool, _any, _text, POINTER(SpawnOptions), _out, _error)
spawner_free = _quick("spawner_free", None, _any)

icon_read = _slow("icon_read", _any, _text, _error)
icon_decode = _slow("icon_decode", _any, _text, _size, _error)
icon_free = _quick("icon_free", None, _any)
icon_get_info = _quick("icon_get_info", POINTER(IconInfo), _any)
icon_get_state = _quick("icon_get_state", POINTER(IconState), _any, _size)
icon_state_pixels = _quick("icon_state_pixels", c_bool, _any, _size, _out, _error)
icon_caveat = _quick("icon_caveat", _text, _any, _text)
icon_inline = _slow("icon_inline", c_bool, _text, _size, _out, _error)
dmi_encode = _slow("dmi_encode", c_bool, POINTER(IconInfo), POINTER(IconState), POINTER(_text), _out, _error)
