"""Turns frames into throws. A throw is the explained difference between two states of the tray."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from ..pictures.arrays import Pixels
from ..pictures.files import encode_jpeg
from ..reading.reader import Reader
from ..reading.seen import SeenDie, Throw
from .explanation import explain
from .tracks import PHANTOM_SECONDS, Track
from .tray import Tray

Area: TypeAlias = tuple[float, float, float, float]

# How long dice that have settled wait for the rest of their throw.
_SPINNING_SECONDS = 4.0  # for something that still rolls or spins
_SWING_SECONDS = 0.4  # the hand that throws has moved this shortly before the dice roll
_HAND_SECONDS = 1.0  # for the thrower's hand to uncover the floor
_HELD_SECONDS = (
    3.0  # a die that stayed this long at a hand before it was clear of it may never have been thrown
)
_RESTS_KEPT = 32
_SMALLEST_AREA = 32  # pixels either way
_PICTURE_SIDE = 480  # pixels
_PICTURE_MARGIN = 1.0  # die edges around the thrown dice


def _shifted(die: SeenDie, left: int, top: int) -> SeenDie:
    x, y, width, height = die.box
    return replace(die, box=(x + left, y + top, width, height))


def _close_up(frame: Pixels, dice: tuple[SeenDie, ...]) -> bytes:
    boxes = [die.box for die in dice]
    margin = round(max(width for _, _, width, _ in boxes) * _PICTURE_MARGIN)
    left, right = min(x for x, _, _, _ in boxes), max(x + width for x, _, width, _ in boxes)
    top, bottom = min(y for _, y, _, _ in boxes), max(y + height for _, y, _, height in boxes)
    part = frame[max(0, top - margin) : bottom + margin, max(0, left - margin) : right + margin]
    return encode_jpeg(part, _PICTURE_SIDE)


class Tracker:
    """Follows the dice in one camera's frames and reports each throw once.

    Dice that lie in the first frame, are nudged, knocked, held or uncovered are no throw.
    A change of frame size or of `area`, or a clock that runs backwards, starts afresh.

    `area` is None, or the tray's left, top, right and bottom as fractions of the frame.
    `reader` may be swapped between frames.
    """

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.area: Area | None = None
        self.moving = False
        self.dice: tuple[SeenDie, ...] = ()  # now lying in the tray, in the frame's pixels
        self._window = (0, 0, 0, 0)
        self._tray: Tray | None = None
        self._time = 0.0
        self._rests: deque[float] = deque(maxlen=_RESTS_KEPT)  # when the tray came to rest with no hand in it
        self._is_at_rest = False

    def feed(self, frame: Pixels, time: float) -> Throw | None:
        """Take the next frame, shot `time` seconds after any fixed moment."""
        window = left, top, right, bottom = self._tray_window(frame)
        view = frame[top:bottom, left:right]
        if self._tray is None or window != self._window or time < self._time:
            self._tray, self._window = Tray(view, time, self.reader.detector), window
            self._rests.clear()
        tray, self._time = self._tray, time
        tray.read_with(self.reader.detector)
        tray.motion.advance(view, time)
        self.moving = tray.motion.moving
        if tray.motion.dark:
            self.dice = ()
            return None
        tray.update(view, time)
        was_at_rest, self._is_at_rest = self._is_at_rest, tray.hand_since is None and not self.moving
        if self._is_at_rest and not was_at_rest:
            self._rests.append(time)
        throw = self._throw(tray, frame) if tray.arrived and not self._must_wait(tray) else None
        self.dice = self._seen(tray.lying)
        return throw

    def expect_other_dice(self) -> None:
        """Forget how many dice have lately been thrown together, as when another game begins."""
        if self._tray:
            self._tray.rolling.habit.clear()

    def _tray_window(self, frame: Pixels) -> tuple[int, int, int, int]:
        height, width = frame.shape[:2]
        shares = (min(max(share, 0), 1) for share in self.area or (0, 0, 1, 1))
        left, top, right, bottom = (
            round(s * size) for s, size in zip(shares, (width, height) * 2, strict=True)
        )
        left, top = max(0, min(left, width - _SMALLEST_AREA)), max(0, min(top, height - _SMALLEST_AREA))
        return left, top, max(right, left + _SMALLEST_AREA), max(bottom, top + _SMALLEST_AREA)

    def _must_wait(self, tray: Tray) -> bool:
        """Whether more dice may belong to those that have arrived."""
        arrived = tray.arrived
        if any(die.bare_at is not None for die in arrived):
            return False  # a hand is taking them already
        waited = self._time - max(die.since for die in arrived)
        if not all(die.in_sight for die in arrived):
            return waited < _HAND_SECONDS and len(arrived) < len(tray.left)
        if tray.something_rolls or any(die.wants_another_reading for die in arrived):
            return waited < _SPINNING_SECONDS
        if waited < PHANTOM_SECONDS and not any(die.verdict.sure for die in arrived):
            return True
        is_coming = self.moving or len(arrived) < tray.rolling.most_at_once
        is_short = len(arrived) < min(len(tray.left), tray.rolling.expected_count)
        return waited < _HAND_SECONDS and (self._hand_may_hide_dice(tray) or (is_short and is_coming))

    def _hand_may_hide_dice(self, tray: Tray) -> bool:
        """A hand that came after the dice hides none of them, and nor does any once all are back."""
        arrived = tray.arrived
        if tray.has_dice_at_hand:
            return True
        if tray.hand_since is None or tray.hand_since >= max(die.since for die in arrived):
            return False
        if tray.left:
            return len(arrived) < len(tray.left)
        has_thrown = tray.hand_moved_at > (tray.rolling.since or self._time) - _SWING_SECONDS
        return has_thrown and tray.motion.hand_could_hide(tray.search.edge)

    def _throw(self, tray: Tray, frame: Pixels) -> Throw | None:
        """Explain the dice that have arrived, and report those that were thrown, if any were."""
        is_cut_short = tray.something_rolls or tray.has_dice_at_hand
        story = explain(tray.left, tray.arrived, tray.rolling, alone=not tray.lying)
        taken = [die for die in tray.left if die not in story.moved.values()]
        gathered = self._seen(self._last_taken(taken, len(story.thrown) + len(story.lost)))
        company = [die.detection for die in tray.lying + tray.arrived if die.detection]
        piled = [die for die in story.thrown if die.detection and die.detection.is_obstructed(company)]
        stirred = () if is_cut_short or story.lost or piled else self._seen([*story.thrown, *story.moved])
        tray.accept(story.moved, len(story.thrown) + len(story.lost))
        if not (story.thrown or story.lost):
            return None
        was_held = [die for die in story.thrown if (die.examined_at or 0) - die.since > _HELD_SECONDS]
        dice = self._seen(story.thrown, story.thrown if is_cut_short else story.doubtful + was_held + piled)
        turned = self._seen(new for new, old in story.moved.items() if new.face != old.face)
        lost = tuple(
            SeenDie(die.die, die.face, False, 0, die.box, die.dark) for die in self._seen(story.lost)
        )
        lying = self._seen(die for die in tray.lying if die not in story.thrown)
        picture = _close_up(frame, dice + turned or lying or lost)
        return Throw(self._time, dice + lost, picture, lying, turned, stirred, gathered)

    def _last_taken(self, taken: list[Track], count: int) -> list[Track]:
        """The `count` dice that a hand took last. None, if it took others too without leaving in between."""
        visits = {die: bisect_right(self._rests, die.seen_at) for die in taken}
        for first in sorted(set(visits.values()), reverse=True):
            if len(dice := [die for die in taken if visits[die] >= first]) == count:
                return dice
        return taken if len(set(visits.values())) == 1 and len(taken) < count else []

    def _seen(self, dice: Iterable[Track], doubtful: Iterable[Track] = ()) -> tuple[SeenDie, ...]:
        """From left to right, in the frame's pixels."""
        unsure = set(doubtful)
        return tuple(
            _shifted(replace(die.verdict, sure=False) if die in unsure else die.verdict, *self._window[:2])
            for die in sorted(dice, key=lambda die: die.spot.x)
        )
