"""Cheap questions about a thumbnail of the tray: what moves, what has changed, and what covers the floor."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from .arrays import Floats, Pixels
from .finder import Spot
from .pictures import resized

_PIXELS = 40_000  # in a thumbnail: the smallest die that can be read is still four pixels across
_CHANGE = 16  # levels out of 255; above the noise of a webcam once it is scaled down
_FEWEST_CHANGED = 5  # pixels that make a movement
_PITCH_DARK = 12  # levels; nothing brighter than this means that the lens is covered or the light is off
_FLOOR_SECONDS = 2.0  # what lies still for this long is part of the floor
# A hand differs from the floor in hue or by being brighter. A shadow does neither.
_OTHER_HUE = 0.13  # summed change in the shares of blue, green and red
_BRIGHTER = 1.5
_HELD_SHARE = 0.4  # of the ring around a die
_RING = (0.95, 1.5)  # die edges from the middle of the face; a die's own sides lie within the first
_SAME_PATTERN = 0.85  # correlation
_BARE = 0.3  # of the contrast that the die had with the floor around it


def _changed(one: Pixels, other: Pixels) -> Pixels:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.compare(cv2.max(cv2.max(blue, green), red), np.array(_CHANGE, float), cv2.CMP_GT)


def _unlike(pixels: Floats, floor: Floats) -> Floats:
    """Which pixels cannot be the floor, even in shadow. The offset steadies the hue of dark ones."""
    pixels, floor = pixels + 12, floor + 12
    light, floor_light = pixels.sum(-1, keepdims=True), floor.sum(-1, keepdims=True)
    hue = np.abs(pixels / light - floor / floor_light).sum(-1)
    unlike: Floats = (hue > _OTHER_HUE) | (light > floor_light * _BRIGHTER)[..., 0]
    return unlike


class Glance:
    """The newest thumbnail, the one before it, and the floor as it lay before anything now moving."""

    def __init__(self, view: Pixels, time: float) -> None:
        self._scale = min(1, math.sqrt(_PIXELS / (view.shape[0] * view.shape[1])))
        self.now = resized(view, self._scale)
        self._floor = self.now.copy()
        self._motion = np.zeros(self.now.shape[:2], np.uint8)
        self._still_since = np.full(self.now.shape[:2], time)
        self._time = time

    def advance(self, view: Pixels, time: float) -> None:
        before, self.now, self._time = self.now, resized(view, self._scale), time
        self._motion = _changed(self.now, before)
        self._still_since[self._motion > 0] = time

    @property
    def dark(self) -> bool:
        return int(self.now.max()) < _PITCH_DARK

    @property
    def moving(self) -> bool:
        return cv2.countNonZero(self._motion) >= _FEWEST_CHANGED

    def differs_from(self, earlier: Pixels, spot: Spot | None = None) -> bool:
        """Whether the tray, or just the face at `spot`, has changed since an earlier thumbnail."""
        if spot is None:
            return cv2.countNonZero(_changed(self.now, earlier)) >= _FEWEST_CHANGED
        window = self._window(spot, 0.5)
        return bool((_changed(self.now[window], earlier[window]) > 0).mean() > 0.03)

    def learn_floor(self) -> None:
        still = (self._still_since < self._time - _FLOOR_SECONDS).astype(np.uint8)
        cv2.copyTo(self.now, still, self._floor)

    def take_as_floor(self, spot: Spot) -> None:
        window = self._window(spot, _RING[1])
        self._floor[window] = self.now[window]

    def is_scenery(self, spot: Spot) -> bool:
        """Whether the same pattern lay at `spot` all along, under whatever light."""
        window = self._window(spot, 0.9)
        now, floor = (picture[window].sum(2, np.float32) for picture in (self.now, self._floor))
        now, floor = now - now.mean(), floor - floor.mean()
        return bool((now * floor).sum() > _SAME_PATTERN * np.linalg.norm(now) * np.linalg.norm(floor) + 1)

    def is_held(self, spot: Spot, dice: Iterable[Spot]) -> bool:
        """Whether a die lies on or in something that came with it, such as a hand."""
        window = self._window(spot, _RING[1])
        distance = self._distances(window, spot)
        ring = (distance > _RING[0]) & (distance < _RING[1])
        for other in dice:
            ring &= self._distances(window, other) > _RING[0]
        if ring.sum() < 8:
            return False
        sample, floor = self.now[::4, ::4].reshape(-1, 3), self._floor[::4, ::4].reshape(-1, 3)
        relit = np.median((sample + 1.0) / (floor + 1.0), 0)
        pixels = self.now[window][ring].astype(np.float32)
        foreign = _unlike(pixels, self._floor[window][ring] * relit) & _unlike(pixels, np.median(sample, 0))
        return bool(foreign.mean() > _HELD_SHARE)

    def is_bare(self, spot: Spot, earlier: Pixels) -> bool:
        """Whether the floor shows where, in an earlier thumbnail, a die lay."""
        window = self._window(spot, _RING[1])
        distance = self._distances(window, spot)
        face, ring = distance <= max(0.45, distance.min()), distance > _RING[0]
        if not ring.any() or (self._motion[window][face] > 0).mean() > 0.2:
            return False
        floor = np.median(earlier[window][ring], 0) + 1
        was, now = earlier[window][face] + 1.0, self.now[window][face] + 1.0
        # A hand's shadow may lie there, but a hand itself has another colour.
        light = np.clip(now.mean() / floor.mean(), 0.65, 1.35)
        return bool(np.abs(now / light - floor).mean() < _BARE * np.abs(was - floor).mean())

    def something_rolls(self, edge: float, resting: Iterable[Spot]) -> bool:
        """Whether something the size of a die moves on its own, away from the `resting` dice."""
        size = edge * self._scale
        reach = round(size) | 1
        joined = cv2.dilate(self._motion, np.ones((reach, reach), np.uint8))
        _, labels, boxes, middles = cv2.connectedComponentsWithStats(joined)
        places = list(resting)
        for label, (left, top, width, height, _) in enumerate(boxes.tolist()):
            inside = min(left, top) > 0 and left + width < labels.shape[1] and top + height < labels.shape[0]
            if not label or not inside or max(width, height) > 6 * size:
                continue
            x, y = (middles[label] / self._scale).tolist()
            mover = Spot(x, y, edge, 0, 0)
            moved = np.count_nonzero(self._motion[labels == label])
            if moved > 0.35 * size**2 and not any(mover.overlaps(place) for place in places):
                return True
        return False

    def _window(self, spot: Spot, reach: float) -> tuple[slice, slice]:
        """The pixels within `reach` die edges of a spot; never none."""
        spans = []
        for middle, size in zip((spot.y, spot.x), self.now.shape[:2], strict=True):
            start = min(max(0, int((middle - reach * spot.edge) * self._scale)), size - 1)
            spans.append(
                slice(start, min(size, max(start, int((middle + reach * spot.edge) * self._scale)) + 1))
            )
        return spans[0], spans[1]

    def _distances(self, window: tuple[slice, slice], spot: Spot) -> Floats:
        rows, columns = ((np.arange(span.start, span.stop) + 0.5) / self._scale for span in window)
        distances: Floats = np.hypot(columns - spot.x, rows[:, None] - spot.y) / spot.edge
        return distances
