"""Opens each kind of picture file, and works out from its header what decoding it will take.

The figures of bytes per pixel are measured. `python -m scripts.soak uploads` tries them at the limits.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import IO

from PIL import ExifTags, Image
from PIL.JpegImagePlugin import JpegImageFile
from PIL.TiffImagePlugin import TiffImageFile

from .arrays import Pixels
from .heif import read_layout
from .png_bands import PngBands, has_bands

Rows = Callable[[int, int], Image.Image]
"""The band of a decoded picture from one row up to another."""

_PILLOW_FORMATS = ("PNG", "WEBP", "BMP", "TIFF", "GIF")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1", b"avif", b"avis")
_HEAD_BYTES = 1 << 16
_JPEG_SCAN = b"\xff\xda"
_MOST_JPEG_REDUCTION = 8
_PILLOW_BYTES = 4  # for each pixel of a picture in colour
_PILLOW_WEBP_BYTES = 16.5  # it keeps three more copies
_LOSSY_WEBP_BYTES, _LOSSLESS_WEBP_BYTES, _TRANSLUCENT_WEBP_BYTES = 2.0, 4.1, 6.4  # in FFmpeg
_SMALL_BYTES = 40_000_000  # a picture that takes less is simply decoded whole, by Pillow
_DECODER_BYTES = 1.0  # that FFmpeg takes for each pixel of a tile, beside the tile itself
_STREAM_BYTES = 50_000  # and for each tile of a file


@dataclass(frozen=True)
class Decoded:
    """`is_reduced` if the decoder itself has made it smaller. `orientation` is EXIF's."""

    size: tuple[int, int]
    rows: Rows
    is_reduced: bool = False
    orientation: int = 1


@dataclass(frozen=True)
class OpenPicture:
    """Nothing is decoded yet. `decode` takes the reduction that is wanted, and `memory` bytes to do it."""

    kind: str
    size: tuple[int, int]
    memory: float
    decode: Callable[[int], Decoded]


def open_picture(file: IO[bytes], length: int) -> OpenPicture:
    """Raises what the decoders raise: `UnidentifiedImageError` for a file that is of no such kind."""
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if head.startswith(b"\xff\xd8\xff"):
        return _jpeg(file)
    if head[4:8] == b"ftyp" and head[8:12] in _HEIF_BRANDS:
        return _heif(file, length)
    image = Image.open(file, formats=_PILLOW_FORMATS)
    pixels = image.width * image.height
    memory: float = pixels * (1 if image.mode in ("1", "L", "P") else _PILLOW_BYTES)
    if image.format == "WEBP":
        return _webp(image, file, head, length)
    if isinstance(image, TiffImageFile):
        memory += _tiff_buffers(image, length)
    elif image.format == "PNG" and not _holds(file, b"IEND"):
        raise EOFError
    elif image.format == "PNG" and memory > _SMALL_BYTES and has_bands(image):
        # PNG's own `getexif` would decode the picture, to look behind it.
        bands = Decoded(image.size, PngBands(image, file), orientation=_turn_of(Image.Image.getexif(image)))
        return OpenPicture("PNG", image.size, 0, lambda reduction: bands)
    return OpenPicture(image.format or "", image.size, memory, lambda reduction: _loaded(image))


def _loaded(image: Image.Image, *, is_reduced: bool = False) -> Decoded:
    image.load()
    return Decoded(
        image.size,
        lambda top, bottom: image.crop((0, top, image.width, bottom)),
        is_reduced,
        _turn_of(image.getexif()),
    )


def _turn_of(exif: Image.Exif) -> int:
    turn = exif.get(ExifTags.Base.Orientation)
    return turn if isinstance(turn, int) else 1


def _holds(file: IO[bytes], mark: bytes) -> bool:
    file.seek(0)
    seen = b""
    for part in iter(partial(file.read, _HEAD_BYTES), b""):
        if mark in (seen := seen[-len(mark) :] + part):
            return True
    return False


def _jpeg(file: IO[bytes]) -> OpenPicture:
    """It is decoded straight to a smaller size. One in several scans is first held whole, as coefficients."""
    image = JpegImageFile(file)  # `Image.open` would refuse 200 megapixels
    file.seek(-8 - 2 * image.layers, 1)  # where the first scan starts if it has all the colours
    is_in_scans = image.info.get("progressive") or file.read(2) != _JPEG_SCAN
    blocks = [across * down for _, across, down, _ in image.layer]
    memory = image.width * image.height * 2 * sum(blocks) / max([1, *blocks]) if is_in_scans else 0

    def decode(reduction: int) -> Decoded:
        halved = min(1 << int(math.log2(reduction)), _MOST_JPEG_REDUCTION)
        image.draft(None, (image.width // halved, image.height // halved))
        return _loaded(image, is_reduced=True)

    return OpenPicture("progressive JPEG" if is_in_scans else "JPEG", image.size, memory, decode)


def _heif(file: IO[bytes], length: int) -> OpenPicture:
    layout = read_layout(file)
    left, top, right, bottom = layout.shown
    tile = math.prod(layout.tile_size) * (layout.pixel_bytes + _DECODER_BYTES)
    cropped_off = 3 * (math.prod(layout.size) - (right - left) * (bottom - top))
    memory = tile + cropped_off + len(layout.tiles) * _STREAM_BYTES + 2 * length

    def decode(reduction: int) -> Decoded:
        from .tiles import decode_heif

        return _reduced(decode_heif(file, layout, reduction), layout.orientation)

    return OpenPicture(layout.kind, (right - left, bottom - top), memory, decode)


def _webp(image: Image.Image, file: IO[bytes], head: bytes, length: int) -> OpenPicture:
    """FFmpeg takes a fraction of Pillow's memory for a large one, but does not read an animation."""
    size, pixels, orientation = image.size, image.width * image.height, _turn_of(image.getexif())
    if getattr(image, "is_animated", False) or pixels * _PILLOW_WEBP_BYTES < _SMALL_BYTES:
        return OpenPicture(
            "WebP", size, pixels * _PILLOW_WEBP_BYTES + length, lambda reduction: _loaded(image)
        )
    if b"VP8L" in head:
        per_pixel = _LOSSLESS_WEBP_BYTES
    else:
        per_pixel = _LOSSY_WEBP_BYTES if image.mode == "RGB" and b"VP8 " in head else _TRANSLUCENT_WEBP_BYTES

    def decode(reduction: int) -> Decoded:
        from .tiles import decode_webp

        return _reduced(decode_webp(file, size, reduction), orientation)

    return OpenPicture("WebP", size, pixels * per_pixel + 2 * length, decode)


def _reduced(pixels: Pixels, orientation: int) -> Decoded:
    height, width = pixels.shape[:2]
    return Decoded(
        (width, height), lambda top, bottom: Image.fromarray(pixels[top:bottom]), True, orientation
    )


def _tiff_buffers(image: TiffImageFile, length: int) -> float:
    """A turned one is copied. A compressed one is read whole, and unpacked a strip or a tile at a time."""
    tags, tag = image.tag_v2, ExifTags.Base
    copy = image.width * image.height * _PILLOW_BYTES if tags.get(tag.Orientation, 1) != 1 else 0
    if tags.get(tag.Compression, 1) == 1:
        return copy
    rows = tags.get(tag.TileLength) or min(tags.get(tag.RowsPerStrip, image.height), image.height)
    pixel_bytes = max(_PILLOW_BYTES, sum(tags.get(tag.BitsPerSample, ())) / 8)
    return float(copy + length + rows * tags.get(tag.TileWidth, image.width) * pixel_bytes)
