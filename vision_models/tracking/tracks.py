"""One thing in the tray, followed from frame to frame by its own picture for as long as it lies still."""

import math
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from ..pictures.arrays import Pixels
from ..reading.finder import Spot
from ..reading.identifier import Detection
from ..reading.seen import SeenDie

# Scores of the finder. Fingertips seldom reach the first, and hardly ever the second.
FAIR_SCORE, CLEAR_SCORE = 0.55, 0.8
_SOME_SCORE = 0.35
SAME_PLACE, _SAME_ANGLE = 0.2, math.radians(10)  # die edges and radians; a thrown die almost never lands so
_JITTER = 0.12  # die edges by which the finder wavers
_MOST_CREEP = 0.25  # die edges, of a die that counts as still
_SETTLE_SECONDS = 0.19  # a die about to tip over pauses for less; at 10 frames a second this is three frames
_DOUBT_SECONDS = 0.32  # an unsure die is read again for this long, in case it was still rocking
PHANTOM_SECONDS = 0.5  # a knuckle that looks a little like a die does not keep still for this long
_SHADED_SECONDS = 0.6  # the wait for a die beside a large shadow, which may be a hand of the floor's hue
_PATCH = 20  # pixels along the remembered picture
_PATCH_SPAN = 1.2  # die edges along it, so that the outline of a blank face counts
_SEARCH = 3  # of those pixels either way; a best fit on the border of that has moved too far
_SAME_PICTURE = 0.82  # correlation; a turn of some 10° or a fingertip on the face brings it below this
_BLACK_LEVELS = 25  # added to a colour, to steady the hue of a black die
_OTHER_HUE = 0.4  # summed change in the shares of blue, green and red; more than a shadow or a symbol makes
_OTHER_LIGHTNESS = 0.3  # as a logarithm


def _surroundings(view: Pixels, spot: Spot) -> Pixels:
    size = _PATCH + 2 * _SEARCH
    height, width = view.shape[:2]
    middle = min(max(spot.x - 0.5, 0), width - 1), min(max(spot.y - 0.5, 0), height - 1)
    part = cv2.getRectSubPix(view, (max(1, round(spot.edge * _PATCH_SPAN * size / _PATCH)),) * 2, middle)
    return cv2.pyrDown(cv2.resize(part, (2 * size, 2 * size)))


@dataclass(eq=False)
class Track:
    """Times are those of frames, in seconds."""

    spot: Spot
    since: float  # when it was first seen in this place
    seen_at: float  # and last
    patch: Pixels = field(repr=False)
    drift: complex = 0  # pixels that it has crept since then
    in_sight: bool = True
    is_out_of_date: bool = False  # something else lies in its place, so its picture is no longer sought
    was_hidden: bool = False  # and the identifier has not seen it since
    # What the networks made of it, once it had lain still. Something that is no die has no reading.
    examined_at: float | None = None
    detection: Detection | None = field(default=None, repr=False)
    readings: list[SeenDie] = field(default_factory=list)
    # A hand or its shadow lies beside it, and a hand touches it.
    shaded: bool = False
    held: bool = False
    in_the_open: bool = False  # it came to a place that no hand was near
    solid: bool = False  # it hides the floor, and is no shadow
    was_free: bool = False  # it has lain still with no hand touching it
    # While it is out of sight: when a hand was last over its place, when that first looked like floor, and
    # when it plainly was.
    covered_at: float = -math.inf
    bare_at: float | None = None
    emptied_at: float | None = None

    @classmethod
    def begin(cls, view: Pixels, spot: Spot, time: float) -> "Track":
        return cls(spot, time, time, _surroundings(view, spot)[_SEARCH:-_SEARCH, _SEARCH:-_SEARCH])

    def look_for(self, view: Pixels, time: float, jump: complex) -> None:
        """See whether it lies where it lay, under whatever light. A slight creep is followed.

        `jump` is how far the whole picture has moved, part of which may have been followed as creep already.
        """
        creep = self._creep(view)
        if creep is None and jump:
            self.spot = self.spot.shifted(jump)
            creep = self._creep(view)
        self.in_sight = creep is not None
        self.was_hidden |= creep is None
        if creep is not None:
            self.spot, self.drift = self.spot.shifted(creep), self.drift + creep
            self.seen_at, self.bare_at, self.emptied_at = time, None, None

    def _creep(self, view: Pixels) -> complex | None:
        if self.is_out_of_date:
            return None
        fits = cv2.matchTemplate(_surroundings(view, self.spot), self.patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(fits)
        if best < _SAME_PICTURE or max(abs(x - _SEARCH), abs(y - _SEARCH)) == _SEARCH:
            return None
        return complex(x - _SEARCH, y - _SEARCH) * self.spot.edge * _PATCH_SPAN / _PATCH

    def read_as(self, view: Pixels, detection: Detection, reading: SeenDie) -> None:
        """Take the identifier's word for exactly where it lies, and add a reading of its face."""
        self.detection, self.spot = detection, detection.spot
        self.patch = Track.begin(view, self.spot, self.since).patch
        self.readings = [*self.readings, reading] if self.was_free else [reading]

    def carry_on_from(self, vanished: list["Track"]) -> None:
        """A die that rocks to a stop, or that a shadow crosses, changes its picture and keeps its place."""
        for old in vanished:
            drift = old.drift + self.spot.point - old.spot.point
            is_near = old.spot.distance(self.spot) < _JITTER and abs(drift) < _MOST_CREEP * self.spot.edge
            if is_near and old.lies_like(self) and old.examined_at is None:
                self.since, self.drift = old.since, drift
                vanished.remove(old)
                return

    def lies_like(self, other: "Track") -> bool:
        return self.spot.distance(other.spot) < SAME_PLACE and self.spot.twist(other.spot) < _SAME_ANGLE

    def is_glimpse_of(self, die: "Track") -> bool:
        """Whether this is a die in its old place, so shaded or covered that only the finder knows it."""
        is_alike = self.spot.score > FAIR_SCORE and self.spot.is_as_large_as(die.spot)
        return self.in_sight and self.shaded and is_alike and self.lies_like(die)

    def looks_like(self, other: "Track") -> bool:
        """Whether two dice could be one, by their kind and colour, whatever faces they show."""
        mine, theirs = self.verdict, other.verdict
        if mine.sure and theirs.sure and mine.die != theirs.die:
            return False
        one, two = (np.median(track.patch[4:-4, 4:-4], (0, 1)) + _BLACK_LEVELS for track in (self, other))
        is_lighter = mine.dark != theirs.dark and abs(math.log(one.sum() / two.sum())) > _OTHER_LIGHTNESS
        return not is_lighter and bool(np.abs(one / one.sum() - two / two.sum()).sum() < _OTHER_HUE)

    @property
    def is_pending(self) -> bool:
        """Whether it is a die, or may yet turn out to be one."""
        return bool(self.readings) or self.examined_at is None

    @property
    def is_loose(self) -> bool:
        """Whether it is likely to be a die that has not yet settled, with no hand near."""
        is_likely = self.spot.score > FAIR_SCORE or self.solid
        return self.examined_at is None and is_likely and not (self.shaded or self.held)

    @property
    def may_be_a_free_die(self) -> bool:
        return bool(self.readings) or (self.is_pending and self.spot.score > _SOME_SCORE and not self.held)

    @property
    def has_crept_away(self) -> bool:
        return not self.readings and abs(self.drift) > _MOST_CREEP * self.spot.edge

    @property
    def has_settled(self) -> bool:
        return self.in_sight and self.seen_at - self.since >= (
            _SHADED_SECONDS if self.shaded else _SETTLE_SECONDS
        )

    @property
    def waits_at_hand(self) -> bool:
        is_still_die = self.is_pending and self.spot.score > FAIR_SCORE and self.seen_at > self.since
        return not self.was_free and (bool(self.readings) or is_still_die)

    @property
    def wants_another_reading(self) -> bool:
        is_young = self.examined_at is not None and self.examined_at - self.since < _DOUBT_SECONDS
        return self.in_sight and bool(self.readings) and is_young and not self.verdict.sure

    @property
    def verdict(self) -> SeenDie:
        """Its readings together: sure if the latest is, and at least half are sure of that face."""
        last = self.readings[-1]
        agreeing = sum(each.sure and (each.die, each.face) == (last.die, last.face) for each in self.readings)
        return replace(last, sure=last.sure and 2 * agreeing >= len(self.readings), box=self.spot.box)

    @property
    def face(self) -> tuple[str, str, bool]:
        last = self.readings[-1]
        return last.die, last.face, last.dark
