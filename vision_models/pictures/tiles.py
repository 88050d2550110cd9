"""Decodes HEIC, AVIF and large WebP pictures with FFmpeg, a tile at a time and straight to a smaller size.

Loading FFmpeg takes 17 MB, so this module is imported only when such a file arrives.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import av
import numpy as np
from av.container import InputContainer

from .arrays import Pixels
from .heif import Layout

_PADDING = 128  # pixels by which a codec may round a tile up
_USUAL_TILE_PIXELS = 1024 * 1024  # which even a small picture may have
# With no decoder allowed, opening a file does not decode every tile to look at it.
_OPTIONS = {"codec_whitelist": "none", "max_streams": "4000"}


def decode_webp(file: IO[bytes], size: tuple[int, int], reduction: int) -> Pixels:
    """Red, green, blue and alpha."""
    with _opened(file, "webp_pipe") as container:
        frame = _decoded(next(container.demux()), size)
        return _resized(frame, math.ceil(size[0] / reduction), math.ceil(size[1] / reduction), "rgba")


def decode_heif(file: IO[bytes], layout: Layout, reduction: int) -> Pixels:
    """Red, green and blue, as stored: it is not turned upright."""
    (width, height), (tile_width, tile_height) = layout.size, layout.tile_size
    columns = math.ceil(width / tile_width)
    is_oversized = tile_width * tile_height > max(2 * width * height, _USUAL_TILE_PIXELS)
    if is_oversized or len(layout.tiles) != columns * math.ceil(height / tile_height):
        raise ValueError("the tiles do not fit the picture")
    picture = np.empty((math.ceil(height / reduction), math.ceil(width / reduction), 3), np.uint8)
    wanted = set(layout.tiles)
    with _opened(file, "mov") as container:
        for packet in container.demux():
            if not packet.size or packet.stream.id not in wanted:
                continue
            wanted.remove(packet.stream.id)
            frame = _decoded(packet, layout.tile_size)
            for place in (place for place, tile in enumerate(layout.tiles) if tile == packet.stream.id):
                row, column = divmod(place, columns)
                top, bottom = (math.ceil(each * tile_height / reduction) for each in (row, row + 1))
                left, right = (math.ceil(each * tile_width / reduction) for each in (column, column + 1))
                part = picture[top:bottom, left:right]
                part[:] = _resized(frame, right - left, bottom - top, "rgb24")[: len(part), : part.shape[1]]
    if wanted:
        raise EOFError
    left, top, right, bottom = (math.ceil(edge / reduction) for edge in layout.shown)
    return picture[top:bottom, left:right]


@contextmanager
def _opened(file: IO[bytes], kind: str) -> Iterator[InputContainer]:
    file.seek(0)
    try:
        with av.open(file, "r", format=kind, container_options=_OPTIONS) as container:
            yield container
    except (av.FFmpegError, StopIteration) as error:
        raise ValueError(error) from error


def _decoded(packet: "av.Packet[av.stream.Stream]", size: tuple[int, int]) -> av.VideoFrame:
    """Each tile gets a decoder that is dropped after it, and that refuses more pixels than were announced."""
    if packet.is_corrupt:
        raise EOFError
    stream = packet.stream.codec_context
    decoder = av.CodecContext.create(stream.name, "r")
    decoder.extradata, decoder.thread_count = stream.extradata, 1
    decoder.options = {"max_pixels": str((size[0] + _PADDING) * (size[1] + _PADDING))}
    assert isinstance(decoder, av.VideoCodecContext)
    return (decoder.decode(packet) or decoder.decode(None))[0]


def _resized(frame: av.VideoFrame, width: int, height: int, colours: str) -> Pixels:
    return np.asarray(frame.reformat(width, height, colours, interpolation="AREA").to_ndarray(), np.uint8)
