"""Our own art for the printable dice, as outlines that pixels, SVG and PDF are all made from.

A face runs from 0 to 100 both ways, with y pointing down.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from .arrays import Floats
from .dice_set import DiceError

Points = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Shape:
    points: Points
    width: float = 0  # of a line with round ends; 0 fills the outline
    erases: bool = False  # drawn in the colour of the body


@dataclass(frozen=True)
class Design:
    title: str
    body: str  # colours as #rrggbb
    ink: str
    copies: int  # on a printed sheet
    faces: Mapping[str, tuple[Shape, ...]]


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Points:
    angles = np.radians(np.linspace(start, end, 25)).tolist()
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


def _curve(*controls: tuple[float, float]) -> Points:
    """A cubic Bézier curve."""
    t = np.linspace(0, 1, 14)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return tuple((x, y) for x, y in (weights @ np.array(controls)).tolist())


def _mirrored(half: Points) -> Points:
    return half + tuple((100 - x, y) for x, y in reversed(half))


def _cage(x: float, y: float, size: float) -> tuple[Shape, ...]:
    radius, shoulder, foot, bar = size * 0.4, y - size * 0.04, y + size * 0.46, size * 0.085
    dome = ((x - radius, foot), *_arc(x, shoulder, radius, 180, 360), (x + radius, foot))
    return (
        Shape(dome, bar),
        *(
            Shape(((x + side * radius / 3, shoulder - radius * 0.92), (x + side * radius / 3, foot)), bar)
            for side in (-1, 1)
        ),
        Shape(((x - radius * 1.12, foot), (x + radius * 1.12, foot)), bar * 1.6),
        Shape(((x - radius, shoulder + bar), (x + radius, shoulder + bar)), bar),
        Shape(_arc(x, shoulder - radius - bar * 0.7, bar * 1.1)),
    )


def _chevrons(count: int) -> tuple[Shape, ...]:
    """The fewer they are the bolder, so that they differ at a glance and not only by counting."""
    reach, rise, width, pitch = {1: (26, 17, 19, 0), 2: (25, 11, 13, 31), 3: (24, 7, 9, 24)}[count]
    middles = (50 + (row - (count - 1) / 2) * pitch for row in range(count))
    return tuple(
        Shape(((50 - reach, y + rise), (50, y - rise), (50 + reach, y + rise)), width) for y in middles
    )


_SWORD = (
    Shape(((83, 17), (80, 33), (45, 66), (34, 55), (67, 20))),
    Shape(((26, 51), (49, 74)), 8),
    Shape(((37, 63), (24, 76)), 8),
    Shape(_arc(22, 78, 6.5)),
)
_MASK = (
    Shape(
        _mirrored(
            _curve((50, 39), (40, 29), (26, 38), (12, 28)) + _curve((12, 28), (9, 72), (36, 80), (50, 60))
        )
    ),
    *(
        Shape(
            tuple(
                (50 + side * x, y)
                for x, y in _curve((29, 46), (22, 42), (12, 46), (9, 54))
                + _curve((9, 54), (18, 61), (28, 57), (29, 46))
            ),
            erases=True,
        )
        for side in (-1, 1)
    ),
)
_SHIELD_OUTLINE = _mirrored(((50, 17), (37, 23), *_curve((23, 24), (21, 55), (30, 73), (50, 84))))
_SHIELD = (Shape(_SHIELD_OUTLINE, 6), Shape(_SHIELD_OUTLINE[: len(_SHIELD_OUTLINE) // 2]))
_STAR = (
    Shape(
        tuple(
            (50 + radius * math.sin(point * math.pi / 5), 53 - radius * math.cos(point * math.pi / 5))
            for point, radius in enumerate((39, 16) * 5)
        )
    ),
)
_FLAME = (
    Shape(
        _curve((52, 12), (54, 32), (78, 40), (75, 63))
        + _curve((75, 63), (72, 92), (27, 93), (25, 63))
        + _curve((25, 63), (24, 52), (30, 44), (34, 38))
        + _curve((39, 48), (46, 38), (40, 24), (52, 12))
    ),
    Shape(_mirrored(_curve((50, 52), (44, 62), (32, 76), (50, 78))), erases=True),
)
_HORSESHOE = (
    Shape(((32, 22), *_arc(50, 52, 25, 195, -15), (68, 22)), 13),
    Shape(((24, 20), (36, 20)), 8),
    Shape(((64, 20), (76, 20)), 8),
    *(Shape(_arc(x, y, 2.4), erases=True) for x, y in _arc(50, 52, 25, 180, 0)[::6]),
)
_HOURGLASS = (
    Shape(_mirrored(((31, 19), (33, 32), (47, 50), (33, 68), (31, 81))), 5),
    Shape(((26, 18), (74, 18)), 8),
    Shape(((26, 82), (74, 82)), 8),
    Shape(((35, 33), (65, 33), (50, 52))),
    Shape(((50, 62), (68, 80), (32, 80))),
)

DESIGNS = {
    "royal-hunter": Design(
        "Royal Hunter",
        "#f2b943",
        "#3d1220",
        3,
        {"0": (), "1": _cage(50, 51, 62), "2": _cage(30, 33, 42) + _cage(70, 68, 42)},
    ),
    "fortune": Design(
        "Fortune",
        "#ffffff",
        "#1d1a33",
        1,
        {
            "might": _SWORD,
            "cunning": _MASK,
            "courage": _SHIELD,
            "arcana": _STAR,
            "spirit": _FLAME,
            "luck": _HORSESHOE,
            "blank": (),
        },
    ),
    "fate": Design(
        "Fate",
        "#1b1a22",
        "#ffffff",
        1,
        {"time": _HOURGLASS, **{f"advance-{count}": _chevrons(count) for count in (1, 2, 3)}, "blank": ()},
    ),
}


def design_of(name: str) -> Design:
    if name not in DESIGNS:
        raise DiceError(f"There are no printed dice called “{name}”. Choose from {', '.join(DESIGNS)}.")
    return DESIGNS[name]


def shapes_of(name: str, face: str) -> tuple[Shape, ...]:
    faces = design_of(name).faces
    if face not in faces:
        raise DiceError(f"The printed {name} die has no face “{face}”. Choose from {', '.join(faces)}.")
    return faces[face]


def colour(code: str) -> Floats:
    """#rrggbb as blue, green and red from 0 to 1."""
    return np.array(list(bytes.fromhex(code[1:]))[::-1], np.float32) / 255


def face_mask(name: str, face: str, size: int) -> Floats:
    """Where a face of `size` pixels is inked."""
    ink = np.zeros((400, 400), np.uint8)
    for shape in shapes_of(name, face):
        points, tone = np.round(np.array(shape.points) * 4).astype(np.int32), (0 if shape.erases else 255,)
        if shape.width:
            cv2.polylines(ink, [points], False, tone, round(shape.width * 4))
        else:
            cv2.fillPoly(ink, [points], tone)
    return cv2.resize(ink, (size, size), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def face_svg(name: str, face: str) -> str:
    """One face of a printed die as an SVG element that scales to its box."""
    design = design_of(name)
    parts = [f'<rect width="100" height="100" rx="14" fill="{design.body}"/>']
    for shape in shapes_of(name, face):
        path = "M" + " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in shape.points)
        paint = design.body if shape.erases else design.ink
        style = (
            f'fill="none" stroke="{paint}" stroke-width="{shape.width:.1f}"'
            if shape.width
            else f'fill="{paint}"'
        )
        parts.append(f'<path d="{path}" {style}/>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(parts)}</svg>'
    )
