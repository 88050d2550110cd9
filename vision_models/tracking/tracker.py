"""Turns a camera's frames into throws: the observer says what it sees, and the judge what that was."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np

from ..pictures.arrays import Pixels
from ..pictures.files import encode_jpeg
from ..reading.reader import Reader
from ..reading.seen import SeenDie, Throw
from .judge import Judge
from .observation import Mark, Observation
from .observer import Observer

Area: TypeAlias = tuple[float, float, float, float]

_SMALLEST_AREA = 32  # pixels either way
_PICTURE_SIDE = 480  # pixels
_PITCH_DARK = 12  # levels; nothing brighter than this means that the lens is covered or the light is off


def _close_up(frame: Pixels, dice: tuple[SeenDie, ...]) -> bytes:
    corners = np.array(
        [(x + step * w, y + step * h) for x, y, w, h in (die.box for die in dice) for step in (-1, 2)]
    )
    (left, top), (right, bottom) = corners.min(0).clip(0), corners.max(0).clip(0)
    part = frame[top:bottom, left:right]
    return encode_jpeg(part if part.size else frame, _PICTURE_SIDE)


class Tracker:
    """Follows the dice in one camera's frames and reports each throw once.

    A change of frame size or of `area`, or a clock that runs backwards, starts afresh. These may be set
    between frames:

    - `reader` reads the faces.
    - `area` is None, or the tray's left, top, right and bottom as fractions of the frame.
    - `awaited` is how many dice the game awaits, or None if any number may be thrown.
    - `may_read` is false while the right reader is still being made. Dice that stop meanwhile wait for it.
    """

    def __init__(self, reader: Reader) -> None:
        self.reader, self.may_read = reader, True
        self.area: Area | None = None
        self.awaited: int | None = None
        self.observation: Observation | None = None  # of the last frame, in the pixels of `area`
        self.dice: tuple[SeenDie, ...] = ()  # now lying in the tray, in the frame's pixels
        self.view: Pixels = np.zeros((0, 0, 3), np.uint8)  # the `area` of the last frame
        self._window = (0, 0, 0, 0)
        self._observer: Observer | None = None
        self._judge = Judge()

    @property
    def moving(self) -> bool:
        return self.observation is not None and self.observation.marks.has(Mark.MOTION)

    def feed(self, frame: Pixels, time: float) -> Throw | None:
        """Take the next frame, shot `time` seconds after any fixed moment."""
        window = left, top, right, bottom = self._tray_window(frame)
        self.view = view = frame[top:bottom, left:right]
        last = self.observation
        if view[::8, ::8].max() < _PITCH_DARK:
            self._observer, self.observation, self.dice = None, None, ()
            return None
        if self._observer is None or window != self._window or (last and time < last.time):
            self._observer, self._judge = Observer(view, time, self.reader.detector), Judge()
            self._window = window
        self._observer.read_with(self.reader.detector)
        self._observer.may_read = self.may_read
        return self._judged(self._observer.observe(view, time))

    def finish(self) -> Throw | None:
        """Report the dice that have stopped when a video ends."""
        if self._observer is None or self.observation is None:
            return None
        return self._judged(self._observer.finish(self.observation))

    def _judged(self, observation: Observation) -> Throw | None:
        self.observation, self._judge.awaited = observation, self.awaited
        throw = self._judge.feed(observation)
        self.dice = self._in_frame(self._judge.lying)
        return throw and replace(
            throw,
            dice=self._in_frame(throw.dice),
            lying=self._in_frame(throw.lying),
            knocked=self._in_frame(throw.knocked),
            stirred=self._in_frame(throw.stirred),
            picture=_close_up(self.view, throw.dice + throw.knocked),
        )

    def expect_other_dice(self) -> None:
        """Forget how many dice were last thrown together, as when another game begins."""
        self._judge.counts.clear()

    def _tray_window(self, frame: Pixels) -> tuple[int, int, int, int]:
        height, width = frame.shape[:2]
        shares = (min(max(share, 0), 1) for share in self.area or (0, 0, 1, 1))
        left, top, right, bottom = (
            round(s * size) for s, size in zip(shares, (width, height) * 2, strict=True)
        )
        left, top = max(0, min(left, width - _SMALLEST_AREA)), max(0, min(top, height - _SMALLEST_AREA))
        return left, top, max(right, left + _SMALLEST_AREA), max(bottom, top + _SMALLEST_AREA)

    def _in_frame(self, dice: tuple[SeenDie, ...]) -> tuple[SeenDie, ...]:
        left, top = self._window[:2]
        return tuple(replace(die, box=(die.box[0] + left, die.box[1] + top, *die.box[2:])) for die in dice)
