"""One die followed from frame to frame, and the tests of whether two sightings are of the same die."""

import math
from collections import deque
from dataclasses import dataclass, field, replace

from .arrays import Pixels
from .finder import Spot
from .identifier import Detection
from .seen import SeenDie

# A die is still while it stays this close to where it was in the frame before. The bounds allow for the
# networks' own jitter and for a camera that trembles.
_STILL_SHIFT = 0.1  # die edges
_STILL_TWIST = math.radians(9)
_STILL_DRIFT = 0.2  # die edges from where it first stood still
_SETTLE_SECONDS = 0.19  # a die about to tip over pauses for less; at 10 frames a second this is three frames
_DOUBT_SECONDS = 0.29  # an unsure die gets one more frame, in case the first was blurred
_FEWEST_READINGS = 2
_READINGS_KEPT = 5

_SLIDE = 1.0  # die edges that a pushed die covers between two frames
_NUDGE = 2.0  # die edges that a die may be pushed, unseen, under a finger
_BUMP = 6.0  # die edges that the picture may jump when the camera is knocked
_NUDGE_SECONDS = 5.0  # after this long out of sight, only a die in the very same place is the same die
# The old place of a nudged die may show bare this long before the die itself is seen to be still.
_LATE_SECONDS = 0.1


@dataclass(frozen=True)
class Sighting:
    look: Detection
    reading: SeenDie
    thumbnail: Pixels  # of the frame in which the look was taken

    @property
    def spot(self) -> Spot:
        return self.look.spot


@dataclass(eq=False)
class Track:
    last: Sighting
    seen_at: float
    still_since: float
    anchor: Sighting  # where it has been still
    lying: bool  # reported already, or never thrown
    in_sight: bool = True
    held: bool = False
    gone_since: float | None = None  # when its place first showed bare floor
    readings: deque[SeenDie] = field(default_factory=lambda: deque(maxlen=_READINGS_KEPT))

    @classmethod
    def begin(cls, sighting: Sighting, time: float, *, lying: bool) -> "Track":
        track = cls(sighting, time, time, sighting, lying)
        track.readings.append(sighting.reading)
        return track

    @property
    def spot(self) -> Spot:
        return self.last.spot

    def follow(self, sighting: Sighting, time: float, *, unmoved: bool) -> None:
        """`unmoved` says that the picture here has not changed, however the networks waver."""
        spot = sighting.spot
        if not unmoved and (not self._in_place(spot) or spot.distance(self.anchor.spot) > _STILL_DRIFT):
            self.still_since, self.anchor = time, sighting
            self.readings.clear()
        self.last, self.seen_at, self.in_sight, self.gone_since = sighting, time, True, None
        self.readings.append(sighting.reading)

    def settled(self) -> bool:
        needed = _SETTLE_SECONDS if self.verdict().sure else _DOUBT_SECONDS
        return self.seen_at - self.still_since >= needed and len(self.readings) >= _FEWEST_READINGS

    def verdict(self) -> SeenDie:
        """The reading of the still frames together: sure if most were, and none was sure of another face."""
        best = max(self.readings, key=lambda reading: (reading.sure, reading.confidence))
        sure = [reading for reading in self.readings if reading.sure]
        agreed = all((reading.die, reading.face) == (best.die, best.face) for reading in sure)
        return replace(best, sure=agreed and 2 * len(sure) > len(self.readings), box=self.spot.box)

    def continues_as(self, sighting: Sighting) -> bool:
        """Whether a sighting in the newest frame is this die."""
        if not self.lying:
            return self._in_place(sighting.spot)
        if self.gone_since is not None:
            return False
        if self._in_place(sighting.spot):
            return self._same_face(sighting) or not (sighting.reading.sure and self.verdict().sure)
        return self.in_sight and self.spot.distance(sighting.spot) < _SLIDE and self._same_face(sighting)

    def was_moved_to(self, other: "Track") -> bool:
        """Whether a die that has just settled is this lost one, nudged or seen from a knocked camera."""
        if not self._same_face(other.last):
            return False
        if self.gone_since is not None and self.gone_since < other.still_since - _LATE_SECONDS:
            return False
        distance, parallel = self.spot.distance(other.spot), self.spot.twist(other.spot) < _STILL_TWIST
        if other.still_since - self.seen_at > _NUDGE_SECONDS:
            return distance < _STILL_DRIFT and parallel
        return distance < (_BUMP if parallel else _NUDGE)

    def _in_place(self, spot: Spot) -> bool:
        return self.spot.distance(spot) < _STILL_SHIFT and self.spot.twist(spot) < _STILL_TWIST

    def _same_face(self, sighting: Sighting) -> bool:
        mine, theirs = self.verdict(), sighting.reading
        return (mine.die, mine.face) == (theirs.die, theirs.face)
