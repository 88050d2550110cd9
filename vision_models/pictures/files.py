"""Turns photos as people really have them into frames, and frames into JPEG."""

import io
import math
import struct
import threading
import warnings
import zlib
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from .arrays import Pixels
from .formats import Decoded, OpenPicture, open_picture

_MOST_BYTES = 100_000_000
_CAMERA_KINDS = ("JPEG", "progressive JPEG", "HEIC", "AVIF")
_MOST_CAMERA_PIXELS = 210_000_000  # a phone's "200 megapixels" are 16,384 × 12,288
_MOST_OTHER_PIXELS = 64_000_000
_MOST_MEMORY = 230_000_000  # bytes to decode one picture: beside the service, that stays under 450 MB
_SHORTEST_SIDE = 16  # pixels
_LONGEST_STRIP = 4096  # pixels; a longer picture must be as wide as the next limit says
_MOST_ELONGATION = 50  # a phone's panorama has about 5. The reader pads a strip, at many times its memory
# Larger photos are reduced towards this, since a die needs only 40 pixels. One of 12 megapixels is halved.
_WORKING_PIXELS = 2_800_000
_BAND_PIXELS = 100_000  # converted at a time, so that no second copy of the picture is made
# For each EXIF orientation: whether rows and columns are swapped, and then `cv2.flip`'s code.
_TURNS = {
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}
_JPEG_QUALITY = 85
_LEAST_DIRECT_SCALE = 0.28  # of the step before halving; below it, interpolation skips too many pixels
_DAMAGE = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    RuntimeError,
    LookupError,
    ArithmeticError,
    TypeError,
    struct.error,
    zlib.error,
)
# Warning filters belong to the whole process, and two large photos at once could exhaust a Pi's memory.
_one_at_a_time = threading.Lock()


class PictureError(Exception):
    """A picture cannot be used. The message says why, in words for the user."""


def _open(file: IO[bytes]) -> OpenPicture:
    """Read the header, and refuse what should not be decoded."""
    if not (length := file.seek(0, io.SEEK_END)):
        raise PictureError("The file is empty.")
    if length > _MOST_BYTES:
        raise PictureError(f"The file is larger than {_MOST_BYTES // 1_000_000} MB. Use a smaller photo.")
    file.seek(0)
    try:
        picture = open_picture(file, length)
    except UnidentifiedImageError:
        raise PictureError("This is not a picture that can be read. Use JPEG, HEIC, PNG or WebP.") from None
    except Image.DecompressionBombError:
        raise PictureError("The picture has too many pixels. Use a smaller photo.") from None
    width, height = picture.size
    if min(width, height) < _SHORTEST_SIDE:
        raise PictureError(f"The picture is too small to show a die ({width} × {height} pixels).")
    if max(width, height) > max(_LONGEST_STRIP, _MOST_ELONGATION * min(width, height)):
        raise PictureError(
            f"The picture is more than {_MOST_ELONGATION} times as long as it is wide ({width} × {height})."
            " Use an ordinary photo."
        )
    most = _MOST_CAMERA_PIXELS if picture.kind in _CAMERA_KINDS else _MOST_OTHER_PIXELS
    if (excess := max(width * height / most, picture.memory / _MOST_MEMORY)) > 1:
        raise PictureError(
            f"The picture has too many pixels ({width} × {height}): the limit for {picture.kind} files of"
            f" this sort is {round(width * height / excess) // 10**6} megapixels. Use a smaller photo."
        )
    return picture


def _plain_colours(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 257).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear = image.convert("RGBA")
    backdrop = Image.new("RGB", image.size, "grey")
    backdrop.paste(clear, mask=clear)
    return backdrop


def _frame_of(decoded: Decoded, reduction: int) -> Pixels:
    width, height = decoded.size
    frame = np.empty((math.ceil(height / reduction), math.ceil(width / reduction), 3), np.uint8)
    rows = max(1, _BAND_PIXELS // (width * reduction))
    for top in range(0, len(frame), rows):
        band = _plain_colours(decoded.rows(top * reduction, min((top + rows) * reduction, height)))
        cv2.cvtColor(np.asarray(band.reduce(reduction)), cv2.COLOR_RGB2BGR, frame[top : top + rows])
    return frame


def _as_stored(file: IO[bytes]) -> tuple[Pixels, float, int]:
    """The frame, its scale and its orientation. The decoder's own copy is gone when this returns."""
    picture = _open(file)
    reduction = max(1, int(math.sqrt(math.prod(picture.size) / _WORKING_PIXELS)))
    decoded = picture.decode(reduction)
    frame = _frame_of(decoded, 1 if decoded.is_reduced else reduction)
    return frame, max(picture.size) / max(frame.shape[:2]), decoded.orientation


def _decode(file: IO[bytes]) -> tuple[Pixels, float]:
    with _one_at_a_time, warnings.catch_warnings():
        # Pillow warns of sizes that are checked here, and of damaged metadata that does no harm.
        warnings.simplefilter("ignore")
        try:
            frame, scale, orientation = _as_stored(file)
        except _DAMAGE:
            raise PictureError("The picture is damaged or cut short. Copy or take it again.") from None
    is_swapped, flip = _TURNS.get(orientation, (False, None))
    if is_swapped:
        frame = cv2.transpose(frame)
    if flip is not None:
        cv2.flip(frame, flip, frame)
    return frame, scale


def decode_picture(data: bytes | IO[bytes]) -> Pixels:
    """The upright frame in a picture file. One of 12 megapixels or more comes back smaller."""
    return _decode(io.BytesIO(data) if isinstance(data, bytes | bytearray | memoryview) else data)[0]


def load_picture(file: Path) -> tuple[Pixels, float]:
    """The upright frame in a file, and how many of the file's pixels lie along one of the frame's."""
    try:
        with file.open("rb") as stream:
            return _decode(stream if stream.seekable() else io.BytesIO(stream.read(_MOST_BYTES + 1)))
    except OSError as error:
        raise PictureError(f"The file cannot be read: {error.strerror}.") from None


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
