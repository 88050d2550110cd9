"""Tells a cocked die from a flat one that the camera sees at a slant."""

import math
from collections.abc import Sequence

import numpy as np

from .identifier import Detection

# A webcam's lens sees a flat die in the corner of the picture this far from square on.
_CORNER_LEAN = math.radians(33)
# Beyond what the camera explains. The identifier seldom errs by more than 9° on a flat die.
_MOST_LEAN = math.radians(18)
# Nearer 45° than this, a side shows as well as the top, so only the other dice can say which is the top.
_MOST_LEAN_ALONE = math.radians(33)
_MOST_LEAN_EVER = math.radians(48)


def _unexplained(lean: complex, outward: complex) -> float:
    """What is left of a lean once perspective, by any lens up to the widest, has explained all it can."""
    widest = outward * _CORNER_LEAN
    share = (lean * widest.conjugate()).real / (abs(widest) ** 2 + 1e-9)
    return abs(lean - widest * min(max(share, 0), 1))


def _place(detection: Detection, width: int, height: int) -> complex:
    """From the middle of the picture, with 1 for the distance to a corner."""
    middle = complex(width, height) / 2
    return (complex(detection.spot.x, detection.spot.y) - middle) / abs(middle)


def may_be_cocked(detection: Detection, width: int, height: int) -> bool:
    """Whether a die deserves a look from all four turns, because one turn alone may miss half of a lean."""
    return _unexplained(detection.lean, _place(detection, width, height)) > _MOST_LEAN / 2


def is_cocked(detection: Detection, others: Sequence[Detection], width: int, height: int) -> bool:
    """Whether a die leans by more than its place in the picture and the slant of the `others` explain."""
    lean, place = detection.lean, _place(detection, width, height)
    if abs(lean) > _MOST_LEAN_EVER:
        return True
    if not others:
        # A close-up is seldom taken from straight above, and nothing in it says how the table lies.
        close_up = detection.spot.edge > min(width, height) / 4
        return _unexplained(lean, place) > (_MOST_LEAN_ALONE if close_up else _MOST_LEAN)
    if _unexplained(lean, place) <= _MOST_LEAN:
        return False
    disagreement = [_unexplained(lean - other.lean, place - _place(other, width, height)) for other in others]
    return bool(np.median(disagreement) > _MOST_LEAN * 0.7)
