"""Runs the networks on a stream's frames, only where something is new, and at the size that its dice have."""

import math
import statistics
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..pictures.arrays import Pixels
from ..reading import finder
from ..reading.detector import Detector
from ..reading.finder import Spot
from ..reading.identifier import Detection, all_round, identify
from ..reading.pattern import Pattern
from .motion import MotionDetector
from .tracks import CLEAR_SCORE, FAIR_SCORE, Track

_LEAST_SCORE = 0.15  # something new on the floor is likelier to be a die than a spot in a photo is
_LEAST_COVER = 0.04  # of a spot's surroundings; a blank of the floor's colour shows by its shadow alone
_SIZE_SPREAD = 1.6  # a factor
_SIZES_KEPT = 9
_PLAIN_WEIGHT = 0.85  # of a die that needs no second look
_SEARCH_SIZE = 0.85  # of the usual die, so that the finder's range holds smaller ones too
_DICE_ACROSS = 12  # the picture's shorter side, as a guess until a die has been seen
_LARGEST_DIE = 4  # times that guess; a hand or the tray itself is larger
_SHADOW_REACH = 1.5  # die edges
_CLOSER_REACH = 2  # die edges around a thing that the first look did not explain


class Search:
    def __init__(self, view: Pixels, motion: MotionDetector, detector: Detector) -> None:
        self.detector = detector
        self._motion = motion
        self._guess: float = min(view.shape[:2]) / _DICE_ACROSS
        self._sizes: deque[float] = deque(maxlen=_SIZES_KEPT)

    @property
    def edge(self) -> float:
        """The pixels along the usual die."""
        return statistics.median(self._sizes) if self._sizes else self._guess

    def note_sizes(self, dice: Iterable[Track]) -> None:
        self._sizes.extend(die.spot.edge for die in dice if die.verdict.sure)

    def new_spots(self, view: Pixels, followed: Sequence[Spot]) -> list[Spot]:
        """What the finder sees on anything that covers the floor, apart from what is `followed` already."""
        motion = self._motion
        box = motion.covered_box(self.edge, followed)
        if box is None:
            return []
        spots = (spot.shifted(complex(box[1].start, box[0].start)) for spot in self.all_spots(view[box]))
        return [
            spot
            for spot in spots
            if motion.share(motion.cover, spot, 0.7) > _LEAST_COVER and not any(map(spot.overlaps, followed))
        ]

    def could_be_a_die(self, spot: Spot) -> bool:
        return spot.edge < _LARGEST_DIE * self._guess

    def all_spots(self, picture: Pixels) -> list[Spot]:
        if not self._sizes:
            return [spot for spot in finder.at_any_size(picture) if self.could_be_a_die(spot)]
        spots = finder.at_size(picture, self.edge * _SEARCH_SIZE, _LEAST_SCORE)
        return [spot for spot in spots if spot.score > FAIR_SCORE or self._is_to_scale(spot)]

    def detect(self, view: Pixels, new: Track, dice: Sequence[Spot]) -> Detection | None:
        """The die where something new lies still. Failing that, anything solid of a die's size there."""
        spot = replace(new.spot, score=1 if new.solid and not new.shaded else max(new.spot.score, FAIR_SCORE))
        found = self.detector.dice_at(view, [spot])
        if self._sizes and spot.score > CLEAR_SCORE and not (found and self._is_plain(found[0])):
            # The finder saw it while it still rolled, or together with its shadow.
            usual = (replace(spot, edge=self.edge, angle=spot.angle + turn) for turn in (0, math.pi / 4))
            again = [die for each in usual for die in self.detector.dice_at(view, [each])]
            found = sorted(found + again, key=self.detector.weight, reverse=True)
        if found and self._is_a_shadow(found[0], new, dice):
            return None
        if found and (self._is_to_scale(found[0].spot) or new.spot.score > FAIR_SCORE):
            return found[0]
        if new.shaded:
            return None
        things = self._motion.loose_things(self.edge, dice)
        if (new.solid and new.spot.score > FAIR_SCORE) or any(spot.distance(thing) < 1 for thing in things):
            return self._look_closer(view, spot)
        return None

    def _is_plain(self, found: Detection) -> bool:
        return self.detector.weight(found) > _PLAIN_WEIGHT

    def _is_a_shadow(self, found: Detection, new: Track, dice: Sequence[Spot]) -> bool:
        """The shadow of a die is square too, and passes for a blank."""
        is_beside = any(found.spot.distance(die) < _SHADOW_REACH for die in dice)
        is_weak = new.spot.score < CLEAR_SCORE and Pattern.of(found).blank
        return is_beside and is_weak and not self._motion.is_solid(found.spot)

    def _look_closer(self, view: Pixels, spot: Spot) -> Detection:
        """Try every size, and a mirror. What is still no die keeps a score of 0, and so is never sure."""
        reach = _CLOSER_REACH * self.edge
        left, top = max(0, round(spot.x - reach)), max(0, round(spot.y - reach))
        part = view[top : round(spot.y + reach), left : round(spot.x + reach)]
        spots = [
            each.shifted(complex(left, top)) for each in finder.at_any_size(part) + finder.in_a_mirror(part)
        ]
        if found := self.detector.dice_at(view, [each for each in spots if each.distance(spot) < 0.8]):
            return found[0]
        unknown = all_round(identify(view, [spot], cuts=1)[0])
        return replace(unknown, cutout=unknown.cutout.moved_to(replace(spot, score=0)))

    def _is_to_scale(self, spot: Spot) -> bool:
        sizes = self._sizes
        return not sizes or min(sizes) / _SIZE_SPREAD < spot.edge < max(sizes) * _SIZE_SPREAD
