"""What is known of the tray: the dice that lie in it, those that have left their places, and what is new."""

import math
import statistics
from collections import deque
from dataclasses import replace

from . import finder
from .arrays import Pixels
from .detector import Detector
from .finder import Spot
from .identifier import Detection, all_round, identify
from .motion import MotionDetector
from .paths import Paths
from .tracks import FAIR_SCORE, Track

SETTLE_SECONDS = 0.19  # a die about to tip over pauses for less; at 10 frames a second this is three frames
_DOUBT_SECONDS = 0.32  # an unsure die is read again for this long, in case it was still rocking
_SHADED_SECONDS = 0.6  # the wait for a die beside a large shadow, which may be a hand of the floor's hue
_ROLLING_GAP_SECONDS = 0.45  # without a rolling die in sight, which parts one throw from the next
_HIDDEN_SECONDS = 2.0  # for which a die that rolled may stay under a hand
_QUIET_SECONDS = 0.3
_FORGET_SECONDS = 30.0  # after a die was seen to be taken
_JITTER = 0.12  # die edges by which the finder wavers
_MOST_CREEP = 0.25  # die edges, of a die that counts as still
_SAME_PLACE, _SAME_ANGLE = 0.2, math.radians(10)  # die edges and radians; a thrown die almost never lands so
_NUDGE = 2.0  # die edges that a die may be pushed, unseen, under a finger
# Scores of the finder. Something new on the floor is likelier to be a die than a spot in a photo is.
_LEAST_SCORE, _CLEAR_SCORE = 0.15, 0.8
_LIKELY_DIE = 0.5  # the identifier's chance
_SIZE_SPREAD = 1.6  # a factor
_SIZES_KEPT = 9
_SEARCH_SIZE = 0.85  # of the usual die, so that the finder's range holds smaller ones too
_DICE_ACROSS = 12  # the picture's shorter side, until a die has been seen
_LARGEST_DIE = 4  # times that guess; a hand or the tray itself is larger
# Shares of the ring around a die, or of its place.
_SHADED, _HELD, _NEW, _BARE, _SOLID, _MOVING = 0.3, 0.15, 0.04, 0.12, 0.5, 0.25


def _in_place(one: Spot, other: Spot) -> bool:
    return one.distance(other) < _SAME_PLACE and one.twist(other) < _SAME_ANGLE


def _carry_on(new: Track, vanished: list[Track]) -> None:
    """A die that rocks to a stop, or that a shadow crosses, changes its picture and yet keeps its place."""
    for old in vanished:
        drift = old.drift + new.spot.point - old.spot.point
        is_near = old.spot.distance(new.spot) < _JITTER and abs(drift) < _MOST_CREEP * new.spot.edge
        if is_near and _in_place(old.spot, new.spot) and old.examined_at is None:
            new.since, new.drift = old.since, drift
            vanished.remove(old)
            return


def _is_loose(new: Track) -> bool:
    """Whether it may be a die that has not yet settled, and no hand is near."""
    return new.examined_at is None and new.is_likely_die and not (new.shaded or new.held)


def _is_glimpse(new: Track, die: Track) -> bool:
    """Whether a die lies in its place, but so shaded or covered that only the finder knows it."""
    is_alike = new.spot.score > FAIR_SCORE and abs(math.log(new.spot.edge / die.spot.edge)) < 0.15
    return new.in_sight and new.shaded and is_alike and _in_place(die.spot, new.spot)


class Tray:
    def __init__(self, view: Pixels, time: float, detector: Detector) -> None:
        self.motion = MotionDetector(view, time)
        self.paths = Paths()
        self.known: list[Track] = []  # dice that have been reported, or were never thrown
        self.new: list[Track] = []  # anything else that may be a die
        self.rolling_since: float | None = None
        self.hand_since: float | None = None
        self._something_moves = False  # of a die's size, and not found by the finder
        self._rolled_at = -math.inf
        self._changed_at = math.inf  # since the whole picture was last searched
        self._view, self._detector = view, detector
        self._time = self._time_before = time
        self._sizes: deque[float] = deque(maxlen=_SIZES_KEPT)
        found = detector.survey(view, None)
        for detection in found:
            track = Track.begin(view, detection.spot, time)
            track.read_as(view, detection, detector.decide(detection, found, view))
            self.known.append(track)
        self._sizes.extend(die.spot.edge for die in self.known if die.verdict.sure)
        self.motion.lift_from_floor(die.spot for die in self.known)

    @property
    def edge(self) -> float:
        """The pixels along the usual die."""
        return statistics.median(self._sizes) if self._sizes else min(self._view.shape[:2]) / _DICE_ACROSS

    @property
    def lying(self) -> list[Track]:
        return [die for die in self.known if die.in_sight]

    @property
    def left(self) -> list[Track]:
        """Known dice that are not to be seen in their places."""
        return [die for die in self.known if not die.in_sight]

    @property
    def arrived(self) -> list[Track]:
        """New dice that have come to rest and been read."""
        return [new for new in self.new if new.readings and new.was_free]

    @property
    def at_hand(self) -> list[Track]:
        """New dice that lie still but are not clear of a hand or its shadow."""
        return [
            new
            for new in self.new
            if not new.was_free
            and (
                new.readings
                or (new.examined_at is None and new.spot.score > FAIR_SCORE and new.seen_at > new.since)
            )
            and not any(new.spot.distance(die.spot) < _SAME_PLACE for die in self.known)
        ]

    @property
    def something_rolls(self) -> bool:
        return self._something_moves or any(map(_is_loose, self.new))

    @property
    def is_busy(self) -> bool:
        """Whether anything is left to decide, even if the picture stays as it is."""
        return any(new.readings or new.examined_at is None for new in self.new)

    def wants_another_reading(self, new: Track) -> bool:
        is_young = new.examined_at is not None and new.examined_at - new.since < _DOUBT_SECONDS
        return new.in_sight and bool(new.readings) and is_young and not new.verdict.sure

    def read_with(self, detector: Detector) -> None:
        """Give the dice another detector's names for them, so that they are not taken for new."""
        if detector is self._detector:
            return
        self._detector = detector
        for die in self.known + self.new:
            if die.detection:
                die.readings = [detector.decide(die.detection, self._company(die), self._view)]

    def rest(self, view: Pixels, time: float) -> None:
        """Take a frame in which nothing has changed."""
        self._view, self._time, self._something_moves = view, time, False
        for track in self.lying:
            track.seen_at = time
        self.motion.learn_floor(self.edge, [track.spot for track in self.lying])
        if time - self._changed_at > _QUIET_SECONDS:
            self._changed_at = math.inf
            self._search_everywhere()

    def _search_everywhere(self) -> None:
        """Once after each change, look for dice that were missed or were taken for floor, as in poor focus."""
        spots = (
            finder.at_size(self._view, self.edge * _SEARCH_SIZE)
            if self._sizes
            else finder.at_any_size(self._view)
        )
        for spot in spots:
            if spot.score > FAIR_SCORE and not any(spot.overlaps(die.spot) for die in self.lying):
                self.new = [new for new in self.new if not spot.overlaps(new.spot)]
                self.new.append(Track.begin(self._view, spot, self._time))

    def observe(self, view: Pixels, time: float) -> None:
        """Take a frame in which something has changed, or is left to decide."""
        self._view, self._time_before, self._time = view, self._time, time
        self.paths.record(self._time_before, [die.spot.point for die in self.lying])
        self._changed_at = time if self.motion.has_news else self._changed_at
        vanished = self._follow(self.motion.compare_with_floor())
        self._find_new(vanished)
        self._note_rolling([new for new in vanished if self._has_rolled_away(new)])
        self._check_uncovered()
        self.new = [new for new in self.new if new.in_sight or self._is_under_a_hand(new)]
        for die in self.left + [new for new in self.new if not new.in_sight]:
            self._inspect_place(die)
        self._examine()
        self._note_rolling([new for new in self.arrived if new.in_the_open and new.since > self._rolled_at])
        in_sight = [track for track in self.known + self.new if track.in_sight]
        like_dice = [
            t
            for t in in_sight
            if t.readings or (t.examined_at is None and t.spot.score > 0.35 and not t.held)
        ]
        glimpsed = [die for die in self.left if die.seen_at == time]
        glimpsed = [die for die in glimpsed if not any(die.spot.overlaps(track.spot) for track in like_dice)]
        self.paths.record(time, [track.spot.point for track in like_dice + glimpsed])
        self.motion.learn_floor(self.edge, [t.spot for t in in_sight if t.readings or t.examined_at is None])

    def accept(self, moved: dict[Track, Track], *, thrown: bool) -> None:
        """Count the arrived dice as known from now on, in place of those that they were before."""
        arrived = self.arrived
        self._sizes.extend(new.spot.edge for new in arrived if new.verdict.sure)
        self.new = [new for new in self.new if new not in arrived]

        def is_gone(die: Track) -> bool:
            replaced = die in moved.values() or any(die.spot.overlaps(new.spot) for new in arrived)
            may_be_hidden = die.bare_at is None and self.motion.share(self.motion.hand, die.spot, 1) > _BARE
            return not die.in_sight and (replaced or (thrown and not may_be_hidden))

        self.known = [die for die in self.known if not is_gone(die)] + arrived
        if thrown:
            self.rolling_since = None

    def _follow(self, jump: complex) -> list[Track]:
        """See which things still lie where they lay. Returns the new ones that have gone without settling."""
        self.known = [
            die for die in self.known if self._time - (die.emptied_at or self._time) < _FORGET_SECONDS
        ]
        for track in self.known + self.new:
            track.is_out_of_date |= self._was_taken(track)
            track.look_for(self._view, self._time, jump)
            track.was_hidden |= not track.in_sight
        lying, arrived = [die.spot for die in self.lying], self.arrived
        vanished = [
            new
            for new in self.new
            if new not in arrived
            and (not new.in_sight or (not new.readings and abs(new.drift) > _MOST_CREEP * new.spot.edge))
        ]
        self.new = [new for new in self.new if new not in vanished and not any(map(new.spot.overlaps, lying))]
        return vanished

    def _check_uncovered(self) -> None:
        """Two faces can pass for one picture, so the identifier checks a die that was out of sight."""
        for die in self.lying:
            if die.was_hidden and die.detection and not self.motion.share(self.motion.hand, die.spot, 1):
                die.was_hidden = False
                if not die.detection.shows_the_same_as(identify(self._view, [die.spot], cuts=1)[0]):
                    die.in_sight, die.is_out_of_date = False, True
                    self.new.append(Track.begin(self._view, die.spot, self._time))

    def _is_under_a_hand(self, new: Track) -> bool:
        """Of a die that settled and is out of sight. Otherwise, one that still rolled has hit it."""
        is_covered = self.motion.share(self.motion.hand, new.spot, 1) > _BARE
        return self._rolled_at < new.seen_at and (is_covered or new.seen_at < self._time_before)

    def _was_taken(self, die: Track) -> bool:
        """After that, a die in the very same place is a new one."""
        return die.emptied_at is not None and die.emptied_at < self._rolled_at

    def _find_new(self, vanished: list[Track]) -> None:
        motion, edge = self.motion, self.edge
        followed = [track.spot for track in self.known + self.new if track.in_sight]
        spots = [spot for spot in self._search(followed) if motion.share(motion.cover, spot, 0.7) > _NEW]
        spots = [spot for spot in spots if not any(map(spot.overlaps, followed))]
        dice = [spot for spot in spots if spot.score > FAIR_SCORE]
        dice += [
            t.spot for t in self.known + self.new if t.in_sight and (t.readings or t.spot.score > FAIR_SCORE)
        ]
        hand_before = motion.hand
        read = [track.spot for track in self.known + self.new if track.in_sight and track.readings]
        motion.find_hand(edge, read + [spot for spot in dice if spot.score > _CLEAR_SCORE])
        things = motion.loose_things(edge, dice)
        moving = [thing for thing in things if motion.share(motion.motion, thing) > _MOVING]
        for spot in spots + [thing for thing in things if thing not in moving]:
            if not any(map(spot.overlaps, followed)):
                followed.append(spot)
                self.new.append(new := Track.begin(self._view, spot, self._time))
                _carry_on(new, vanished)
                new.solid = motion.share(motion.cover, spot) > _SOLID and motion.is_solid(spot)
                new.in_the_open = not any(
                    motion.share(hand, spot, 1.5) for hand in (hand_before, motion.hand)
                )
        for new in self.new:
            shade, skin = motion.hand_around(new.spot)
            new.shaded, new.held = shade > _SHADED, skin > _HELD
        self._something_moves = any(map(motion.is_solid, moving))
        if not motion.hand.any():
            self.hand_since = None
        elif self.hand_since is None:
            self.hand_since = self._time

    def _search(self, followed: list[Spot]) -> list[Spot]:
        """Run the finder on the part of the picture that holds anything new."""
        box = self.motion.covered_box(self.edge, followed)
        if box is None:
            return []
        part, corner = self._view[box], complex(box[1].start, box[0].start)
        if not self._sizes:
            return [
                spot.shifted(corner)
                for spot in finder.at_any_size(part)
                if spot.edge < _LARGEST_DIE * self.edge
            ]
        spots = finder.at_size(part, self.edge * _SEARCH_SIZE, _LEAST_SCORE)
        return [spot.shifted(corner) for spot in spots if spot.score > FAIR_SCORE or self._is_to_scale(spot)]

    def _is_to_scale(self, spot: Spot) -> bool:
        return (
            not self._sizes or min(self._sizes) / _SIZE_SPREAD < spot.edge < max(self._sizes) * _SIZE_SPREAD
        )

    def _has_rolled_away(self, vanished: Track) -> bool:
        """Whether it was clear of any hand, and a moment later is neither there nor hidden."""
        is_old = any(
            vanished.spot.distance(die.spot) < _SAME_PLACE for die in self.known if die.bare_at is None
        )
        return (
            _is_loose(vanished)
            and vanished.spot.score > FAIR_SCORE
            and not is_old
            and self.motion.share(self.motion.hand, vanished.spot, 1) < _SHADED
        )

    def _note_rolling(self, rolled: list[Track]) -> None:
        """Keep the time at which the present run of rolling dice began."""
        if rolled:
            first = min(new.since for new in rolled)
            is_another_run = first - self._rolled_at > _ROLLING_GAP_SECONDS and all(
                new.since >= first for new in self.arrived
            )
            if self.rolling_since is None or is_another_run:
                self.rolling_since = first
            self._rolled_at = max(self._rolled_at, *(new.since for new in rolled))
        elif self._time - self._rolled_at > _ROLLING_GAP_SECONDS + _HIDDEN_SECONDS and not self.arrived:
            self.rolling_since = None

    def _inspect_place(self, die: Track) -> None:
        motion = self.motion
        if die.bare_at is None and any(_is_glimpse(new, die) for new in self.new):
            die.seen_at = self._time
            return
        if motion.share(motion.hand, die.spot) > _SOLID:
            die.covered_at = self._time
        is_plain = motion.share(motion.cover, die.spot) < _BARE
        if die.bare_at is None and (is_plain or motion.is_shaded_floor(die.spot)):
            die.bare_at = self._time
        if die.emptied_at is None and is_plain and motion.share(motion.hand, die.spot, 1.2) < _BARE:
            die.emptied_at = self._time

    def _examine(self) -> None:
        """Read what has lain still for long enough, and put back the known dice among it."""
        for new in list(self.new):
            still = new.seen_at - new.since
            if (
                not new.in_sight
                or new not in self.new
                or still < (_SHADED_SECONDS if new.shaded else SETTLE_SECONDS)
            ):
                continue
            if (
                new.examined_at is None
                or self.wants_another_reading(new)
                or (new.readings and not new.held and not new.was_free)
            ):
                self._read(new)
            if new.readings and not new.held and not new.was_free:
                new.was_free = True
            if new in self.arrived and not self.wants_another_reading(new):
                self._recognise(new)

    def _read(self, new: Track) -> None:
        new.examined_at = self._time
        detection = self._detect(new)
        if detection is None:
            return
        others = [t for t in self.known + self.new if t is not new and t.in_sight and t.detection]
        if any(detection.spot.overlaps(other.spot) for other in others):
            return
        reading = self._detector.decide(detection, self._company(new), self._view)
        if not new.was_free:
            new.readings.clear()
        new.read_as(self._view, detection, reading)

    def _detect(self, new: Track) -> Detection | None:
        """The die at a place. Failing that, anything solid of a die's size there, which is never sure."""
        spot = replace(new.spot, score=max(new.spot.score, FAIR_SCORE))
        found = self._detector.dice_at(self._view, [spot])
        if found and (self._is_to_scale(found[0].spot) or new.spot.score > FAIR_SCORE):
            return found[0]
        dice = [t.spot for t in self.known + self.new if t is not new and t.in_sight and t.readings]
        is_solid = new.spot.score > FAIR_SCORE and new.solid
        if new.shaded or not (
            is_solid or any(spot.distance(thing) < 1 for thing in self.motion.loose_things(self.edge, dice))
        ):
            return None
        reach = 2 * self.edge
        left, top = max(0, round(spot.x - reach)), max(0, round(spot.y - reach))
        part = self._view[top : round(spot.y + reach), left : round(spot.x + reach)]
        closer = [
            each.shifted(complex(left, top)) for each in finder.at_any_size(part) + finder.in_a_mirror(part)
        ]
        found = self._detector.dice_at(self._view, [each for each in closer if each.distance(spot) < 0.8])
        if found:
            return found[0]
        detection = all_round(identify(self._view, [replace(spot, score=0)], cuts=1)[0])
        return replace(detection, cutout=detection.cutout.moved_to(replace(spot, score=0)))

    def _company(self, die: Track) -> list[Detection]:
        return [t.detection for t in self.known + self.new if t is not die and t.in_sight and t.detection]

    def _recognise(self, new: Track) -> None:
        """Count a new die as known if it is an old one in its place or nudged, or was there all along."""
        old = next((die for die in self.left if self._is_same_die(die, new)), None)
        if old is None and not self.motion.is_scenery(new.spot):
            return
        if old is None and not new.verdict.sure:
            new.readings, new.detection = [], None
            return
        self.new.remove(new)
        if old:
            self.known.remove(old)
            if old.verdict.sure and not new.verdict.sure:
                new.readings = old.readings
        else:
            self._sizes.append(new.spot.edge)
            self.motion.lift_from_floor([new.spot])
        self.known.append(new)

    def _is_same_die(self, old: Track, new: Track) -> bool:
        if self._was_taken(old):
            return False
        distance, has_rolled = old.spot.distance(new.spot), self._rolled_at >= old.seen_at
        if distance < _SAME_PLACE and not has_rolled and not (old.verdict.sure and new.verdict.sure):
            return True
        in_place = _in_place(old.spot, new.spot)
        return old.face == new.face and (
            in_place or (distance < _NUDGE and not has_rolled and old.emptied_at is None)
        )
