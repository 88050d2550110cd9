"""Decodes a PNG a band of rows at a time. Pillow alone would hold all of it, at four bytes a pixel."""

import struct
import zlib
from collections.abc import Iterator
from typing import IO

from PIL import Image, ImageFile

_SIGNATURE_BYTES = 8
_PART_BYTES = 1 << 16


def has_bands(image: ImageFile.ImageFile) -> bool:
    """Whether it is of the usual sort: in colour, of 8 bits, and with its rows in order."""
    return (
        image.mode in ("RGB", "RGBA", "LA")
        and image.tile[0][3] == image.mode
        and not image.info.get("interlace")
    )


class PngBands:
    """Call it for each band in turn, from the top."""

    def __init__(self, image: Image.Image, file: IO[bytes]) -> None:
        self._image, self._parts, self._inflater = image, _packed_parts(file), zlib.decompressobj()
        self._row_above = bytes(image.width * len(image.mode))

    def __call__(self, top: int, bottom: int) -> Image.Image:
        # A row is coded as its difference from the one above, so that one goes first, marked as not coded.
        rows = bytearray(b"\0" + self._row_above)
        length = len(rows) * (1 + bottom - top)
        while len(rows) < length:
            packed = self._inflater.unconsumed_tail or next(self._parts, b"")
            rows += (more := self._inflater.decompress(packed, length - len(rows)))
            if not more and not packed:
                raise EOFError
        mode, width, height = self._image.mode, self._image.width, 1 + bottom - top
        band = Image.frombytes(mode, (width, height), zlib.compress(rows, 0), "zip", mode)
        band.info = self._image.info  # which may name a transparent colour
        self._row_above = band.crop((0, height - 1, width, height)).tobytes()
        return band.crop((0, 1, width, height))


def _packed_parts(file: IO[bytes]) -> Iterator[bytes]:
    start = _SIGNATURE_BYTES
    while True:
        file.seek(start)
        length, kind = struct.unpack(">I4s", file.read(8))
        if kind == b"IEND":
            return
        if kind == b"IDAT":
            yield from (file.read(min(_PART_BYTES, length - done)) for done in range(0, length, _PART_BYTES))
        start += length + 12  # with its length, kind and checksum
