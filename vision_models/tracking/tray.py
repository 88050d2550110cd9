"""Remembers the tray: the dice that lie in it, those that have left their places, and whatever is new."""

import math

import cv2

from ..pictures.arrays import Pixels
from ..reading.detector import Detector
from ..reading.finder import Spot
from ..reading.identifier import Detection, identify
from .motion import MotionDetector
from .rolling import Rolling
from .search import Search
from .tracks import CLEAR_SCORE, FAIR_SCORE, PHANTOM_SECONDS, SAME_PLACE, Track

_QUIET_SECONDS = 0.3  # after which the whole picture is searched once
_FORGET_SECONDS = 30.0  # after a die was seen to be taken
_BARE_SECONDS = 0.3  # for which the old place of a nudged die may show before the die does
_ROLL_SECONDS = 0.45  # from the last sight of a rolling die to its rest
_HAND_MOTION = 0.02  # of its pixels
_NUDGE = 2.0  # die edges that a die may be pushed, unseen, under a finger
# Shares of the ring around a thing.
_SHADED, _HELD, _SPECKLED = 0.3, 0.15, 0.06
# Shares of its place.
_HARDLY, _PARTLY, _MOSTLY = 0.12, 0.25, 0.5


class Tray:
    def __init__(self, view: Pixels, time: float, detector: Detector) -> None:
        self.motion = MotionDetector(view, time)
        self.search = Search(view, self.motion, detector)
        self.rolling = Rolling()
        self.hand_since: float | None = None
        self.hand_moved_at = -math.inf
        self._known: list[Track] = []  # dice that have been reported, or were never thrown
        self._new: list[Track] = []  # anything else that may be a die
        self._something_moves = False  # of a die's size, that the finder does not see
        self._has_accepted = False  # since the last look, so that what lies beside those dice may now show
        self._changed_at = math.inf  # if the whole picture has not been searched since
        self._view, self._time, self._time_before = view, time, time
        found = [each for each in detector.survey(view, None) if self.search.could_be_a_die(each.spot)]
        for detection in found:
            self._known.append(die := Track.begin(view, detection.spot, time))
            die.read_as(view, detection, detector.decide(detection, found, view))
        self.search.note_sizes(self._known)
        self.motion.lift_from_floor(die.spot for die in self._known)

    @property
    def lying(self) -> list[Track]:
        return [die for die in self._known if die.in_sight]

    @property
    def left(self) -> list[Track]:
        """Known dice that are not to be seen in their places."""
        return [die for die in self._known if not die.in_sight]

    @property
    def arrived(self) -> list[Track]:
        """New dice that have come to rest clear of any hand, and have been read."""
        return [new for new in self._new if new.readings and new.was_free]

    @property
    def has_dice_at_hand(self) -> bool:
        """Whether a new die lies still that is not clear of a hand or its shadow."""
        return any(
            new.waits_at_hand and not any(new.spot.distance(die.spot) < SAME_PLACE for die in self._known)
            for new in self._new
        )

    @property
    def something_rolls(self) -> bool:
        return self._something_moves or any(new.is_loose for new in self._new)

    def read_with(self, detector: Detector) -> None:
        """Give the dice another detector's names for them, so that they are not taken for new."""
        if detector is not self.search.detector:
            self.search.detector = detector
            for die in self._known + self._new:
                if die.detection:
                    die.readings = [detector.decide(die.detection, self._company(die), self._view)]

    def update(self, view: Pixels, time: float) -> None:
        """Take the frame that `motion` has just been given."""
        self._view, self._time, self._time_before = view, time, self._time
        if has_news := self.motion.has_news:
            self._changed_at = time
        if has_news or self._has_accepted or any(new.is_pending for new in self._new):
            self._has_accepted = False
            self._observe()
        else:
            self._rest()
        self.motion.learn_floor(self.search.edge, [t.spot for t in self._in_sight() if t.is_pending])

    def accept(self, moved: dict[Track, Track], thrown: int) -> None:
        """Count the arrived dice as known from now on, in place of those that they were before."""
        arrived = self.arrived

        def is_gone(die: Track) -> bool:
            is_replaced = die in moved.values() or any(die.spot.overlaps(new.spot) for new in arrived)
            may_be_hidden = die.bare_at is None and self._hand_is_over(die)
            return not die.in_sight and (is_replaced or (thrown > 0 and not may_be_hidden))

        self._has_accepted = True
        self.search.note_sizes(arrived)
        self._new = [new for new in self._new if new not in arrived]
        self._known = [die for die in self._known if not is_gone(die)] + arrived
        if thrown:
            self.rolling.end(thrown)

    def _rest(self) -> None:
        """Once after each change, look for dice that were missed or taken for floor, as in poor focus."""
        self._something_moves = False
        for die in self.lying:
            die.seen_at = self._time
        if self._time - self._changed_at < _QUIET_SECONDS:
            return
        self._changed_at = math.inf
        for spot in self.search.all_spots(self._view):
            if spot.score > FAIR_SCORE and not any(spot.overlaps(die.spot) for die in self.lying):
                self._new = [new for new in self._new if not spot.overlaps(new.spot)]
                self._new.append(Track.begin(self._view, spot, self._time))

    def _observe(self) -> None:
        rolling = self.rolling
        rolling.paths.record(self._time_before, [die.spot.point for die in self.lying])
        vanished = self._follow(self.motion.compare_with_floor())
        self._find_new(vanished)
        rolling.note([new for new in vanished if self._has_rolled_away(new)], self.arrived, self._time)
        self._check_uncovered()
        self._new = [new for new in self._new if new.in_sight or self._is_under_a_hand(new)]
        for die in self._known + self._new:
            if not die.in_sight:
                self._inspect_place(die)
        for new in [new for new in self._new if new.has_settled]:
            self._examine(new)
        by_themselves = [new for new in self.arrived if new.in_the_open and new.since > rolling.last_at]
        rolling.note(by_themselves, self.arrived, self._time)
        clear = sum(new.spot.score > CLEAR_SCORE and new.is_pending and not new.shaded for new in self._new)
        rolling.most_at_once = max(rolling.most_at_once, clear)
        places = [track.spot for track in self._in_sight() if track.may_be_a_free_die]
        glimpsed = [die.spot for die in self.left if die.seen_at == self._time]
        places += [spot for spot in glimpsed if not any(map(spot.overlaps, places))]
        rolling.paths.record(self._time, [spot.point for spot in places])

    def _follow(self, jump: complex) -> list[Track]:
        """See which things still lie where they lay. Returns the new ones that have gone without settling."""
        forgotten = self._time - _FORGET_SECONDS
        self._known = [die for die in self._known if die.emptied_at is None or die.emptied_at > forgotten]
        for track in self._known + self._new:
            track.is_out_of_date |= self._was_taken(track)
            track.look_for(self._view, self._time, jump)
        lying, arrived = [die.spot for die in self.lying], self.arrived
        vanished = [
            new for new in self._new if new not in arrived and (not new.in_sight or new.has_crept_away)
        ]
        self._new = [
            new for new in self._new if new not in vanished and not any(map(new.spot.overlaps, lying))
        ]
        return vanished

    def _find_new(self, vanished: list[Track]) -> None:
        """Find the hand, and begin to follow each new spot and each loose thing that lies still."""
        motion, edge, hand_before = self.motion, self.search.edge, self.motion.hand
        followed = [track.spot for track in self._in_sight()]
        spots = self.search.new_spots(self._view, followed)

        def dice(least_score: float) -> list[Spot]:
            tracked = [t.spot for t in self._in_sight() if t.readings or t.spot.score > least_score]
            return tracked + [spot for spot in spots if spot.score > least_score]

        motion.find_hand(edge, dice(CLEAR_SCORE))
        if cv2.countNonZero(cv2.min(motion.hand, motion.motion)) > _HAND_MOTION * cv2.countNonZero(
            motion.hand
        ):
            self.hand_moved_at = self._time
        self.hand_since = (self.hand_since or self._time) if motion.hand.any() else None
        things = motion.loose_things(
            edge, dice(FAIR_SCORE) + [t.spot for t in self._new if t.solid and t.spot.score]
        )
        moving = [thing for thing in things if motion.share(motion.motion, thing) > _PARTLY]
        self._something_moves = any(map(motion.is_solid, moving))
        for spot in spots + [thing for thing in things if thing not in moving]:
            if not any(map(spot.overlaps, followed)):
                followed.append(spot)
                self._new.append(new := Track.begin(self._view, spot, self._time))
                new.carry_on_from(vanished)
                new.solid = motion.share(motion.cover, spot) > _MOSTLY and motion.is_solid(spot)
                new.in_the_open = not any(
                    motion.share(hand, spot, 1.5) for hand in (hand_before, motion.hand)
                )
        for new in self._new:
            shade, skin = motion.hand_around(new.spot)
            new.shaded, new.held = shade > _SHADED, skin > _HELD

    def _has_rolled_away(self, vanished: Track) -> bool:
        """Whether it was clear of any hand, and a moment later is neither there nor hidden."""
        spot = vanished.spot
        is_old = any(spot.distance(die.spot) < SAME_PLACE for die in self._known if die.bare_at is None)
        is_hidden = self.motion.share(self.motion.hand, spot, 1) > _SHADED
        least = FAIR_SCORE if vanished.in_the_open else CLEAR_SCORE  # or a shaken fingertip would do
        return vanished.is_loose and spot.score > least and not is_old and not is_hidden

    def _check_uncovered(self) -> None:
        """Two faces can pass for one picture, so the identifier checks a die that was out of sight."""
        for die in self.lying:
            if die.was_hidden and die.detection and not self.motion.share(self.motion.hand, die.spot, 1):
                die.was_hidden = False
                if not die.detection.shows_the_same_as(identify(self._view, [die.spot], cuts=1)[0]):
                    die.in_sight, die.is_out_of_date = False, True
                    self._new.append(Track.begin(self._view, die.spot, self._time))

    def _is_under_a_hand(self, new: Track) -> bool:
        """Of a die that settled and is out of sight. Otherwise, one that still rolled has hit it."""
        was_hidden = new.seen_at < self._time_before
        is_phantom = not new.verdict.sure and new.seen_at - new.since < PHANTOM_SECONDS
        return (
            not is_phantom and self.rolling.last_at < new.seen_at and (was_hidden or self._hand_is_over(new))
        )

    def _inspect_place(self, die: Track) -> None:
        """Note what shows where a die that is out of sight lay."""
        motion = self.motion
        if (
            die.bare_at is None
            and not self.something_rolls
            and any(new.is_glimpse_of(die) for new in self._new)
        ):
            die.seen_at = self._time
            return
        if motion.share(motion.hand, die.spot) > _MOSTLY:
            die.covered_at = self._time
        if any(new.in_sight and new.may_be_a_free_die and new.lies_like(die) for new in self._new):
            return  # in shadow, a pale die has the colour of a darker floor
        is_plain = motion.share(motion.cover, die.spot) < _HARDLY
        if die.bare_at is None and (is_plain or motion.is_shaded_floor(die.spot)):
            die.bare_at = self._time
        if die.emptied_at is None and is_plain and self._is_clear_around(die):
            die.emptied_at = self._time

    def _is_clear_around(self, die: Track) -> bool:
        """A hand of the floor's colour is not found as a hand, but leaves specks of cover all over."""
        dice = [track.spot for track in self._in_sight() if track.readings or track.spot.score > CLEAR_SCORE]
        return not self._hand_is_over(die) and self.motion.cover_around(die.spot, dice) < _SPECKLED

    def _examine(self, new: Track) -> None:
        """Read something that has settled, again once a hand has let go of it, and see if it is known."""
        is_let_go = bool(new.readings) and not new.held and not new.was_free
        if new.examined_at is None or new.wants_another_reading or is_let_go:
            new.examined_at, company = self._time, self._company(new)
            unread = [t.spot for t in self._in_sight() if t is not new and t.spot.score > CLEAR_SCORE]
            detection = self.search.detect(self._view, new, [*(other.spot for other in company), *unread])
            if detection and not any(detection.spot.overlaps(other.spot) for other in company):
                has_come = new.since <= self.rolling.last_at + _ROLL_SECONDS or new.in_the_open
                reading = self.search.detector.decide(detection, company, self._view, has_come=has_come)
                new.read_as(self._view, detection, reading)
        new.was_free |= bool(new.readings) and not new.held
        if new.readings and new.was_free and not new.wants_another_reading:
            self._recognise(new)

    def _recognise(self, new: Track) -> None:
        """Count a new die as known if it is an old one in its place or nudged, or was there all along."""
        if old := next((die for die in self.left if self._is_same_die(die, new)), None):
            self._known.remove(old)
            new.readings = old.readings if old.verdict.sure and not new.verdict.sure else new.readings
        elif not self.motion.is_scenery(new.spot):
            return
        elif new.verdict.sure:
            self.search.note_sizes([new])
            self.motion.lift_from_floor([new.spot])
        else:
            new.readings, new.detection = [], None
            return
        self._new.remove(new)
        self._known.append(new)

    def _is_same_die(self, old: Track, new: Track) -> bool:
        if self._was_taken(old) and new.in_the_open:
            return False
        distance, has_rolled = old.spot.distance(new.spot), self.rolling.last_at >= old.seen_at
        if distance < SAME_PLACE and not has_rolled and not (old.verdict.sure and new.verdict.sure):
            return True
        was_bare = old.bare_at is not None and old.bare_at < new.since - _BARE_SECONDS
        is_nudged = distance < _NUDGE and not (has_rolled or was_bare or new.in_the_open)
        is_nudged = is_nudged and old.spot.is_as_large_as(new.spot)
        return old.face == new.face and (old.lies_like(new) or is_nudged)

    def _was_taken(self, die: Track) -> bool:
        """After that, a die that comes by itself to the very same place is a new one."""
        return die.emptied_at is not None and die.emptied_at < self.rolling.last_at

    def _hand_is_over(self, die: Track) -> bool:
        return self.motion.share(self.motion.hand, die.spot, 1.1) > _HARDLY

    def _in_sight(self) -> list[Track]:
        return [track for track in self._known + self._new if track.in_sight]

    def _company(self, die: Track) -> list[Detection]:
        return [track.detection for track in self._in_sight() if track is not die and track.detection]
