"""Turns photos as people really have them into frames, and frames into JPEG."""

import io
import math
import os
import threading
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from .arrays import Pixels

_MOST_BYTES = 100_000_000
_TOO_LARGE = f"The file is larger than {_MOST_BYTES // 1_000_000} MB. Use a smaller photo."
# A JPEG is decoded straight to a smaller size. Anything else is held whole, at four bytes a pixel.
_MOST_JPEG_PIXELS = 210_000_000
_MOST_OTHER_PIXELS = 64_000_000
# Larger photos are reduced towards this, since a die needs only 40 pixels. One of 12 megapixels is halved.
_WORKING_PIXELS = 2_800_000
_STRIP = 128  # rows
_SHORTEST_SIDE = 16  # pixels
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
_HEIF_BRANDS = {
    b"heic": "HEIC",
    b"heix": "HEIC",
    b"hevc": "HEIC",
    b"mif1": "HEIC",
    b"msf1": "HEIC",
    b"avif": "AVIF",
}
_SIDEWAYS = (5, 6, 7, 8)  # EXIF orientations that swap width and height
_ORIENTATION_TAG = 0x0112
_JPEG_QUALITY = 85
_LEAST_DIRECT_SCALE = 0.28  # of the step before halving; below it, interpolation skips too many pixels
# Warning filters belong to the whole process, and two large photos at once could exhaust a Pi's memory.
_one_at_a_time = threading.Lock()


class PictureError(Exception):
    """A picture cannot be used. The message says why, in words for the user."""


def _open(data: bytes) -> Image.Image:
    """Read the header, and refuse what should not be decoded."""
    if not data:
        raise PictureError("The file is empty.")
    if len(data) > _MOST_BYTES:
        raise PictureError(_TOO_LARGE)
    if data[4:8] == b"ftyp" and (kind := _HEIF_BRANDS.get(data[8:12])):
        raise PictureError(
            f"{kind} photos cannot be read. Save it as JPEG; "
            "on an iPhone, choose Settings, Camera, Formats, Most Compatible."
        )
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        raise PictureError("This is not a picture that can be read. Use JPEG, PNG or WebP.") from None
    except Image.DecompressionBombError:
        raise PictureError("The picture has too many pixels. Use a smaller photo.") from None
    width, height = image.size
    if width * height > (_MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else _MOST_OTHER_PIXELS):
        raise PictureError(f"The picture has too many pixels ({width} × {height}). Use a smaller photo.")
    if min(width, height) < _SHORTEST_SIDE:
        raise PictureError(f"The picture is too small to show a die ({width} × {height} pixels).")
    if image.format == "PNG" and b"IEND" not in data:
        raise PictureError("The picture is cut short. Copy or take it again.")
    return image


def _plain_colours(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 257).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear = image.convert("RGBA")
    backdrop = Image.new("RGB", image.size, "grey")
    backdrop.paste(clear, mask=clear)
    return backdrop


def _frame(image: Image.Image) -> Pixels:
    """Strip by strip, because copying a whole picture out of Pillow holds it three times over."""
    frame = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, _STRIP):
        strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
        frame[top : top + _STRIP] = cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR)
    return frame


def _decode(data: bytes) -> tuple[Pixels, float]:
    with _open(data) as image:
        width, height = image.size
        excess = math.sqrt(width * height / _WORKING_PIXELS)
        image.draft("RGB", (math.ceil(width / excess), math.ceil(height / excess)))
        image.load()
        sideways = image.getexif().get(_ORIENTATION_TAG) in _SIDEWAYS and image.format != "TIFF"
        ImageOps.exif_transpose(image, in_place=True)
        plain = _plain_colours(image)
        factor = int(math.sqrt(plain.width * plain.height / _WORKING_PIXELS))
        frame = _frame(plain.reduce(factor) if factor > 1 else plain)
    return frame, (height if sideways else width) / frame.shape[1]


def _decode_or_refuse(data: bytes) -> tuple[Pixels, float]:
    with _one_at_a_time, warnings.catch_warnings():
        # Pillow warns of sizes that are checked here, and of damaged metadata that does no harm.
        warnings.simplefilter("ignore")
        try:
            return _decode(data)
        except (OSError, ValueError, SyntaxError, EOFError):
            raise PictureError("The picture is damaged or cut short. Copy or take it again.") from None


def decode_picture(data: bytes) -> Pixels:
    """The upright frame in a picture file. One of 12 megapixels or more comes back smaller."""
    return _decode_or_refuse(data)[0]


def load_picture(file: Path) -> tuple[Pixels, float]:
    """The upright frame in a file, and how many of the file's pixels lie along one of the frame's."""
    try:
        with file.open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > _MOST_BYTES:
                raise PictureError(_TOO_LARGE)
            data = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise PictureError(f"The file cannot be read: {error.strerror}.") from None
    return _decode_or_refuse(data)


def resized(picture: Pixels, scale: float) -> Pixels:
    """`picture` at another size. Halving is several times faster than OpenCV's general averaging."""
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    if 0.25 <= scale < 0.5 and min(picture.shape[:2]) > 1:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    elif scale < 0.5:
        halvings = max(1, math.ceil(math.log2(_LEAST_DIRECT_SCALE / scale)))
        picture = cv2.resize(picture, (size[0] << halvings, size[1] << halvings))
        for _ in range(halvings):
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return picture
    return cv2.resize(picture, size)


def encode_jpeg(frame: Pixels, longest_side: int, *, quality: int = _JPEG_QUALITY) -> bytes:
    """`frame` as a JPEG of at most `longest_side` pixels either way."""
    scale = longest_side / max(frame.shape[:2])
    small = resized(frame, scale) if scale < 1 else frame
    return cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()
