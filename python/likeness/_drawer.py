"""A context and its renderers: from a look's JSON to pictures."""

from __future__ import annotations

import ctypes
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _c
from ._calls import Handle, Job, c_texts, checked, checked_bytes
from ._errors import InputError
from ._look import JsonSource, Look, encode, read_json
from ._options import DrawOptions, ImageOptions
from ._pillow import image_of

if TYPE_CHECKING:
    from PIL.Image import Image

_ONLY_FOR_FILES = DrawOptions.__optional_keys__ - ImageOptions.__optional_keys__


class Drawer:
    """Any number of threads may share one. `floors` is the wardrobe whose floors backgrounds name."""

    def __init__(self, roots: Sequence[bytes], floors: Handle, memory_budget: int | None) -> None:
        if memory_budget is not None and not 0 < memory_budget < 2**63:
            raise InputError(f"memory_budget takes a number of bytes above 0, not {memory_budget}")
        options = _c.ContextOptions(
            roots=c_texts(roots), root_count=len(roots), memory_budget=memory_budget or 0
        )
        idle: list[int] = []

        def free(context: int) -> None:
            for renderer in idle:
                _c.renderer_free(renderer)
            _c.context_free(context)

        self.context = Handle(checked(_c.context_new, options), free)
        self._idle_renderers = idle
        self._floors = floors

    def draw(self, look: Look | JsonSource, options: Mapping[str, object]) -> bytes:
        with Job() as job:
            renderer, appearance = self._begin(job, look)
            return checked_bytes(_c.draw_encoded, renderer, appearance, *self._draw_options(job, options))

    def image(self, look: Look | JsonSource, options: Mapping[str, object]) -> Image:
        if misplaced := _ONLY_FOR_FILES & options.keys():
            raise InputError(
                f"an image is still and has no format, so {min(misplaced)} is an option of draw()"
            )
        with Job() as job:
            renderer, appearance = self._begin(job, look)
            parsed, _ = self._draw_options(job, options)
            picture = job.make(_c.picture_free, _c.draw, renderer, appearance, parsed)
            info = _c.picture_get_info(picture).contents
            pixels = ctypes.string_at(_c.picture_pixels(picture, 0), info.width * info.height * 4)
            return image_of((info.width, info.height), pixels)

    def preview(self, look: Look | JsonSource, options: Mapping[str, object]) -> dict[str, Any]:
        text = encode(options)
        with Job() as job:
            renderer, appearance = self._begin(job, look)
            parsed = job.make(_c.preview_options_free, _c.preview_options_parse, text, len(text), job.sink)
            drawing = job.make(_c.drawing_release, _c.preview, renderer, appearance, parsed)
            result: dict[str, Any] = json.loads(checked_bytes(_c.drawing_json, drawing, None))
            return result

    def _begin(self, job: Job, look: Look | JsonSource) -> tuple[int, int]:
        """A renderer and the look's appearance, for the length of the job."""
        text, name = read_json(look)
        options = _c.ParseOptions(name=name, warnings=job.sink)
        appearance = job.make(
            _c.appearance_release, _c.appearance_parse, self.context, text, len(text), options
        )
        return job.make(self._idle_renderers.append, self._take_renderer), appearance

    def _take_renderer(self, error: _c.Error) -> object:
        try:
            return self._idle_renderers.pop()
        except IndexError:
            return _c.renderer_new(self.context, error)

    def _draw_options(self, job: Job, options: Mapping[str, object]) -> tuple[int, ctypes.c_int]:
        text = encode(options) if options else b""
        file_format = ctypes.c_int()
        arguments = (self.context, self._floors, text, len(text), job.sink, file_format)
        return job.make(_c.draw_options_free, _c.draw_options_parse, *arguments), file_format
