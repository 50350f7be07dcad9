"""All that needs Pillow, which is optional."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


def image_of(size: tuple[int, int], pixels: bytes) -> "Image":
    try:
        import PIL.Image
    except ImportError as error:
        raise ImportError("images need Pillow: pip install pillow") from error
    return PIL.Image.frombytes("RGBA", size, pixels)
