"""Cheap questions about a thumbnail of the tray: what moves, what covers the floor, and where a hand is."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from ..pictures.arrays import Floats, Pixels
from ..pictures.files import resized
from ..reading.finder import Spot
from .floor import Floor, unlike_in_hue

_PIXELS = 40_000  # in a thumbnail: the smallest die that can be read is still four pixels across
_CHANGE = 16  # levels out of 255; above the noise of a webcam once it is scaled down
_FEWEST_CHANGED = 5  # pixels that make a movement
_PITCH_DARK = 12  # levels; nothing brighter than this means that the lens is covered or the light is off
_FLOOR_SECONDS = 0.5  # a shadow or a crumb that lies still for this long is part of the floor
_GUESS_SECONDS = 1.0  # for which the floor is only the first frame, which may have had a hand in it
_LEARNING_SECONDS = 0.25  # between two looks for such things
_SHADOW_SECONDS, _RESTING_HAND_SECONDS = 2.0, 8.0  # and what was taken for a hand, after this long
_SHARPER = 1.3  # a factor, by which one outline must be steeper than another
# The rest are in die edges, or squares of them.
_BODY = 0.85  # from the middle of a top face; the whole die lies within this
_RING = (0.95, 1.5)  # the floor around a die
_THINNEST_FINGER = 0.5
_LEAST_ARM_AREA = 2  # of something that reaches in from the edge of the picture
_LEAST_FIST_AREA = 5.5  # of something that ends near it, at a rim of the colour of skin
_LEAST_HAND_AREA = 7  # of something that does not, because the wrist has the colour of the table
_LOOSE_AREA = (0.3, 5)  # of a die, with its shadow and its blur
_SHADOW_REACH = 2.2


def _changed(one: Pixels, other: Pixels) -> Pixels:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), _CHANGE, 255, cv2.THRESH_BINARY)[1]


def _opened(mask: Pixels, width: float) -> Pixels:
    """Without anything thinner than `width` pixels."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((round(width) | 1,) * 2, np.uint8))


def _parts(mask: Pixels) -> tuple[int, Pixels, Floats, Floats]:
    """The count, labels, boxes and middles of the connected parts of a mask. The first is the background."""
    return cv2.connectedComponentsWithStats(mask)


def _steepness(picture: Pixels) -> Pixels:
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))


class MotionDetector:
    """Masks of the newest frame. Spots and sizes are given and returned in the frame's pixels."""

    def __init__(self, view: Pixels, time: float) -> None:
        self._scale = min(1, math.sqrt(_PIXELS / (view.shape[0] * view.shape[1])))
        self._now = self._compared = resized(view, self._scale)
        self._floor = Floor(self._now)
        nothing = np.zeros(self._now.shape[:2], np.uint8)
        self.motion: Pixels = nothing  # unlike the frame before
        self.cover: Pixels = nothing  # unlike the floor
        self.hand: Pixels = nothing  # a large cover: a hand, an arm, a cup, or the shadow of one
        self._still_since = np.full(nothing.shape, time, float)
        self._time = self._learnt_at = self._began = time

    def advance(self, view: Pixels, time: float) -> None:
        before, self._now, self._time = self._now, resized(view, self._scale), time
        self.motion = _changed(self._now, before)
        if cv2.hasNonZero(self.motion):
            self._still_since[self.motion > 0] = time

    @property
    def dark(self) -> bool:
        return int(self._now.max()) < _PITCH_DARK

    @property
    def moving(self) -> bool:
        return cv2.countNonZero(self.motion) >= _FEWEST_CHANGED

    @property
    def has_news(self) -> bool:
        """Whether the picture has changed, however slowly, since it was last compared with the floor."""
        return cv2.countNonZero(_changed(self._now, self._compared)) >= _FEWEST_CHANGED

    def compare_with_floor(self) -> complex:
        """Bring `cover` up to date, and return how far the tray has jumped in the picture."""
        self._compared = self._now
        self.cover, jump = self._floor.compare(self._now)
        return jump / self._scale

    def covered_box(self, edge: float, known: Iterable[Spot]) -> tuple[slice, slice] | None:
        """The rows and columns that hold everything on the floor but the `known` dice."""
        rest = _opened(self._without(self.cover, known, _RING[1]), edge * self._scale * 0.15)
        if not cv2.hasNonZero(rest):
            return None
        left, top, width, height = (length / self._scale for length in cv2.boundingRect(rest))
        margin = 1.7 * edge
        rows = slice(max(0, round(top - margin)), round(top + height + margin))
        return rows, slice(max(0, round(left - margin)), round(left + width + margin))

    def find_hand(self, edge: float, dice: Iterable[Spot]) -> None:
        size = edge * self._scale
        thick = _opened(self._without(self.cover, dice, _BODY), _THINNEST_FINGER * size)
        count, labels, boxes, _ = _parts(thick)
        reaches = [self._at_border(boxes), self._at_border(boxes, size)]
        least = np.select(reaches, [_LEAST_ARM_AREA, _LEAST_FIST_AREA], _LEAST_HAND_AREA) * size**2
        is_hand = (boxes[:, cv2.CC_STAT_AREA] > least).astype(np.uint8) * 255
        is_hand[0] = 0
        is_still = np.bincount(labels[self.motion > 0], minlength=count) < 0.02 * boxes[:, cv2.CC_STAT_AREA]
        if (is_still & (boxes[:, cv2.CC_STAT_AREA] > _LOOSE_AREA[0] * size**2))[1:].any():
            # Where something has gone that was taken for floor, the outline is in the floor alone.
            is_gone = is_still & (self._outline_ratios(thick, labels, count) < 1 / _SHARPER)
            is_gone[0], is_hand[is_gone] = False, 0
            if is_gone.any():
                is_first_guess = self._time < self._began + _GUESS_SECONDS
                self._learn(is_gone.take(labels) & (is_first_guess or self._is_calm(edge)))
        self.hand = is_hand.take(labels) if is_hand.any() else np.zeros_like(thick)

    def loose_things(self, edge: float, dice: Sequence[Spot]) -> list[Spot]:
        """Whatever lies or rolls on the floor that is about as large as a die, and is none of `dice`."""
        size = edge * self._scale
        near_hand = cv2.dilate(self.hand, np.ones((round(size * 0.7) | 1,) * 2, np.uint8))
        loose = _opened(self._without(cv2.subtract(self.cover, near_hand), dice, _RING[0]), 0.35 * size)
        if not cv2.hasNonZero(loose):
            return []
        count, labels, boxes, middles = _parts(loose)
        areas = boxes[:, cv2.CC_STAT_AREA] / size**2
        fits = (areas > _LOOSE_AREA[0]) & (areas < _LOOSE_AREA[1]) & ~self._at_border(boxes)
        fits &= boxes[:, 2:4].max(1) < 3 * size
        if fits.any():
            fits &= self._outline_ratios(loose, labels, count) > _SHARPER
        things = [Spot(x, y, edge, 0, 0) for x, y in ((middles[fits] + 0.5) / self._scale).tolist()]
        return [
            thing
            for thing in things
            if self.is_solid(thing) or all(thing.distance(die) >= _SHADOW_REACH for die in dice)
        ]

    def share(self, mask: Pixels, spot: Spot, reach: float = 0.45) -> float:
        """How much of the square within `reach` die edges of a spot is in `mask`."""
        part = mask[self._window(spot, reach)]
        return cv2.countNonZero(part) / part.size

    def cover_around(self, spot: Spot, dice: Iterable[Spot]) -> float:
        """How much of a place and the floor around it is covered by anything but `dice` and their shadows."""
        return self.share(self._without(self.cover, dice, _RING[1]), spot, _RING[1])

    def hand_around(self, spot: Spot) -> tuple[float, float]:
        """The shares of the ring around a die that are `hand`, and that are more than its shadow."""
        window = self._window(spot, _RING[1])
        if not cv2.hasNonZero(self.hand[window]):
            return 0, 0
        rows, columns = ((np.arange(span.start, span.stop) + 0.5) / self._scale for span in window)
        distance = np.hypot(columns - spot.x, rows[:, None] - spot.y) / spot.edge
        ring = (distance > _RING[0]) & (distance < _RING[1])
        hand, whole = ring & (self.hand[window] > 0), max(1, int(ring.sum()))
        skin = self._is_solid(self._now[window][hand], self._floor.picture[window][hand])
        return int(hand.sum()) / whole, int(skin.sum()) / whole

    def hand_could_hide(self, edge: float) -> bool:
        """Whether `hand` holds anything solid, not only shadow, that is as large as a die."""
        hand = self.hand[::3, ::3] > 0
        solid = self._is_solid(self._now[::3, ::3][hand], self._floor.picture[::3, ::3][hand])
        return bool(solid.sum() * 9 > (edge * self._scale) ** 2)

    def is_solid(self, spot: Spot) -> bool:
        """Whether there is more at a spot than a shadow."""
        window = self._window(spot, 0.4)
        return bool(self._is_solid(self._now[window], self._floor.picture[window]).mean() > 0.3)

    def is_shaded_floor(self, spot: Spot) -> bool:
        window = self._window(spot, 0.4)
        return bool(unlike_in_hue(self._now[window], self._floor.picture[window], strict=True).mean() < 0.1)

    def is_scenery(self, spot: Spot) -> bool:
        """Whether what shows at `spot` lay there all along, in another light or focus."""
        near, wide = self._window(spot, 0.9), self._window(spot, 2)
        return self._floor.has_pattern(self._now, near) or self._floor.is_refocused(self._now, wide)

    def lift_from_floor(self, dice: Iterable[Spot]) -> None:
        """Guess the floor beneath dice that lay there when it was first seen."""
        self._floor.paint_out(cv2.bitwise_not(self._without(np.full_like(self.cover, 255), dice, _RING[0])))

    def learn_floor(self, edge: float, dice: Sequence[Spot]) -> None:
        """Take whatever has lain still for long enough as floor, except `dice` and their shadows."""
        if self._time < self._learnt_at + _LEARNING_SECONDS:
            return
        self._learnt_at = self._time
        stale = self._without(self.cover, dice, _RING[0])
        if not cv2.hasNonZero(stale):
            return
        patience = _RESTING_HAND_SECONDS if self.hand_could_hide(edge) else _SHADOW_SECONDS
        waiting = (self.hand > 0) & (self._still_since > self._time - patience)
        learnt = (stale > 0) & self._is_calm(edge) & ~waiting
        if not learnt.any():
            return
        usual = np.full_like(self._now, self._floor.usual_colour)
        learnt &= (self._without(stale, dice, _SHADOW_REACH) > 0) | (_changed(self._now, usual) == 0)
        self._learn(learnt)

    def _is_calm(self, edge: float) -> Floats:
        """Where nothing near has lately moved. The back of a hand shows no motion, but its outline does."""
        recent = (self._still_since > self._time - _FLOOR_SECONDS).astype(np.uint8)
        calm: Floats = cv2.dilate(recent, np.ones((round(3 * edge * self._scale) | 1,) * 2, np.uint8)) == 0
        return calm

    def _learn(self, where: Floats) -> None:
        self._floor.learn(self._now, where)
        self.cover, self.hand = self.cover * ~where, self.hand * ~where

    def _is_solid(self, pixels: Pixels, floor: Pixels) -> Floats:
        """A hand is unlike the floor beneath it, which may be out of date, and unlike most of the floor."""
        solid: Floats = unlike_in_hue(pixels, floor) & unlike_in_hue(pixels, self._floor.usual_colour)
        return solid

    def _outline_ratios(self, mask: Pixels, labels: Pixels, count: int) -> Floats:
        """How much sharper the outline of each part of `mask` is in the picture than in the floor."""
        outline = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) & mask > 0
        parts = labels[outline]
        now, floor = (
            np.bincount(parts, _steepness(picture)[outline].max(1) + 2.0, count) + 1
            for picture in (self._now, self._floor.picture)
        )
        ratios: Floats = now / floor
        return ratios

    def _at_border(self, boxes: Floats, within: float = 0) -> Floats:
        starts, ends = boxes[:, :2], boxes[:, :2] + boxes[:, 2:4]
        at_border: Floats = (np.minimum(starts, self.cover.shape[::-1] - ends) <= within).any(1)
        return at_border

    def _without(self, mask: Pixels, dice: Iterable[Spot], reach: float) -> Pixels:
        rest = mask.copy()
        for die in dice:
            middle = int(die.x * self._scale), int(die.y * self._scale)
            cv2.circle(rest, middle, round(reach * die.edge * self._scale), (0,), -1)
        return rest

    def _window(self, spot: Spot, reach: float) -> tuple[slice, slice]:
        """The pixels within `reach` die edges of a spot; never none."""
        spans = []
        for middle, size in zip((spot.y, spot.x), self._now.shape[:2], strict=True):
            start = min(max(0, int((middle - reach * spot.edge) * self._scale)), size - 1)
            stop = min(size, max(start, int((middle + reach * spot.edge) * self._scale)) + 1)
            spans.append(slice(start, stop))
        return spans[0], spans[1]
