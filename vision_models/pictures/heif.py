"""The layout of a HEIC or AVIF file: which tiles make up its picture, and which way up it goes.

FFmpeg unpacks and decodes the tiles, but PyAV does not pass on their places. libheif, which does, holds the
whole picture at up to 16 bytes a pixel. The boxes are those of ISO/IEC 23008-12.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO

_LARGEST_META = 2_000_000  # bytes; that of 200 megapixels has 40,000
# The EXIF orientation for each number of quarter turns anticlockwise, and then for a mirror of either axis.
_ORIENTATIONS = {None: (1, 8, 3, 6), 0: (4, 5, 2, 7), 1: (2, 7, 4, 5)}


@dataclass(frozen=True)
class Layout:
    """`tiles` are the ids of the coded items, row by row. Those on the right and at the bottom jut out.

    `shown` is the left, top, right and bottom of what counts. `pixel_bytes` is what a decoded tile takes.
    """

    size: tuple[int, int]
    shown: tuple[int, int, int, int]
    tiles: tuple[int, ...]
    tile_size: tuple[int, int]
    pixel_bytes: float
    kind: str
    orientation: int


def read_layout(file: IO[bytes]) -> Layout:
    """Raises `KeyError` or `struct.error` if a box is missing or cut short."""
    meta = dict(_boxes(_meta_box(file)[4:]))
    (primary,) = struct.unpack_from(f">{_id_format(meta[b'pitm'])}", meta[b"pitm"], 4)
    tiles = _derived_from(primary, meta.get(b"iref", bytes(4))) or (primary,)
    properties = _properties(dict(_boxes(meta[b"iprp"])))
    picture, tile = properties[primary], properties[tiles[0]]
    mirror = picture[b"imir"][0] & 1 if b"imir" in picture else None
    width, height = size = struct.unpack_from(">II", picture[b"ispe"], 4)
    return Layout(
        size,
        _aperture(picture[b"clap"], width, height) if b"clap" in picture else (0, 0, width, height),
        tiles,
        struct.unpack_from(">II", tile[b"ispe"], 4),
        _pixel_bytes(tile),
        "HEIC" if b"hvcC" in tile else "AVIF",
        _ORIENTATIONS[mirror][picture.get(b"irot", b"\0")[0] & 3],
    )


def _meta_box(file: IO[bytes]) -> bytes:
    """An iPhone writes it before the coded data, and a Samsung after."""
    start = 0
    while True:
        file.seek(start)
        length, kind, long_length = struct.unpack(">I4sQ", file.read(16))
        if (length := long_length if length == 1 else length) < 8:
            raise KeyError("meta")
        if kind == b"meta":
            file.seek(start + 8)
            return file.read(min(length - 8, _LARGEST_META))
        start += length


def _aperture(box: bytes, width: int, height: int) -> tuple[int, int, int, int]:
    """The box has four fractions: a width, a height, and how far their centre is from the picture's."""
    across, down, right, lower = (top / bottom for top, bottom in struct.iter_unpack(">iI", box))
    left, top = max(0, int((width - across) / 2 + right)), max(0, int((height - down) / 2 + lower))
    return left, top, min(width, left + round(across)), min(height, top + round(down))


def _boxes(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The type and the content of each box."""
    start = 0
    while start + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        if length < 8:
            return
        yield kind, data[start + 8 : start + length]
        start += length


def _id_format(box: bytes) -> str:
    """Ids have 16 bits in version 0 of a box."""
    return "I" if box[0] else "H"


def _derived_from(item: int, references: bytes) -> tuple[int, ...]:
    id_format = _id_format(references)
    for kind, reference in _boxes(references[4:]):
        source, count = struct.unpack_from(f">{id_format}H", reference)
        if (kind, source) == (b"dimg", item):
            return struct.unpack_from(f">{id_format}H{count}{id_format}", reference)[2:]
    return ()


def _properties(boxes: Mapping[bytes, bytes]) -> Mapping[int, Mapping[bytes, bytes]]:
    """Each item's properties, by type."""
    listed, links = list(_boxes(boxes[b"ipco"])), boxes[b"ipma"]
    item_format = f">{_id_format(links)}B"
    index_format, index_mask = ("H", 0x7FFF) if links[3] & 1 else ("B", 0x7F)
    properties: dict[int, dict[bytes, bytes]] = defaultdict(dict)
    start = 8
    for _ in range(struct.unpack_from(">I", links, 4)[0]):
        item, count = struct.unpack_from(item_format, links, start)
        entry = struct.Struct(f"{item_format}{count}{index_format}")
        indexes = (index & index_mask for index in entry.unpack_from(links, start)[2:])
        properties[item].update(listed[index - 1] for index in indexes if index)
        start += entry.size
    return properties


def _pixel_bytes(tile: Mapping[bytes, bytes]) -> float:
    """From the codec's configuration: whether colour is subsampled 4:2:0, and whether it has over 8 bits."""
    if hevc := tile.get(b"hvcC"):
        is_subsampled, is_deep = hevc[16] & 3 < 2, hevc[17] & 7
    else:
        is_subsampled, is_deep = tile[b"av1C"][2] & 0x0C == 0x0C, tile[b"av1C"][2] & 0x40
    return (1.5 if is_subsampled else 3) * (2 if is_deep else 1)
