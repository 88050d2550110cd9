"""Turns a stream of frames into throws: it waits for still dice, not for a still picture."""

import statistics
from collections import deque
from dataclasses import replace
from typing import TypeAlias

from .arrays import Pixels
from .identifier import Detection
from .motion import Glance
from .pictures import encode_jpeg
from .reader import Reader
from .seen import SeenDie, Throw
from .tracks import Sighting, Track

Area: TypeAlias = tuple[float, float, float, float]

_PATIENCE_SECONDS = 2.0  # settled dice wait this long for one that spins, or for a false alarm to end
_PHANTOM_SECONDS = 0.5  # a knuckle that looks a little like a die does not keep still this long
_FLICKER_SECONDS = 0.11  # a die that is missed for one frame at 10 a second has not left
_AFTERGLOW_SECONDS = 0.35  # looking goes on this long after the last change, to see that places are bare
_GONE_SECONDS = 1.0  # a die that was taken away is forgotten after this long
_MOST_LOST = 30  # dice that are out of sight but were never seen to leave
_SIZES_KEPT = 9
_SIZE_SPREAD = 1.5  # a factor
_CLEAR_SCORE = 0.8  # of the finder; hands and shadows seldom reach it
_FAIR_SCORE = 0.6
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

    Dice that lie in the first frame, are nudged, are held or come back from under a hand are no throw.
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
        self._glance: Glance | None = None
        self._tracks: list[Track] = []
        self._sizes: deque[float] = deque(maxlen=_SIZES_KEPT)
        self._time = self._changed_at = 0.0
        self._studied: Pixels | None = None  # the thumbnail of the last frame that the networks saw
        self._studied_by = reader
        self._surveyed = False  # dice of every size have been looked for since the last change

    def feed(self, frame: Pixels, time: float) -> Throw | None:
        """Take the next frame, shot `time` seconds after any fixed moment."""
        window = left, top, right, bottom = self._tray_window(frame)
        view = frame[top:bottom, left:right]
        if self._glance is None or window != self._window or time < self._time:
            self._glance, self._window, self._studied, self._tracks = Glance(view, time), window, None, []
            self._sizes.clear()
        glance, self._time = self._glance, time
        glance.advance(view, time)
        self.moving = glance.moving
        if glance.dark:
            self.dice = ()
            return None
        if not any(track.held for track in self._tracks):
            glance.learn_floor()
        if not self._needs_study(glance):
            return None
        self._study(view, glance)
        thrown = sorted(self._finished_throw(glance), key=lambda track: track.spot.x)
        self._forget(glance)
        lying = [track for track in self._tracks if track.lying and track.in_sight]
        self.dice = tuple(_shifted(track.verdict(), left, top) for track in lying)
        dice = tuple(_shifted(track.verdict(), left, top) for track in thrown)
        return Throw(time, dice, _close_up(frame, dice)) if dice else None

    def _tray_window(self, frame: Pixels) -> tuple[int, int, int, int]:
        height, width = frame.shape[:2]
        shares = (min(max(share, 0), 1) for share in self.area or (0, 0, 1, 1))
        left, top, right, bottom = (
            round(s * size) for s, size in zip(shares, (width, height) * 2, strict=True)
        )
        left, top = max(0, min(left, width - _SMALLEST_AREA)), max(0, min(top, height - _SMALLEST_AREA))
        return left, top, max(right, left + _SMALLEST_AREA), max(bottom, top + _SMALLEST_AREA)

    def _needs_study(self, glance: Glance) -> bool:
        if self._studied is None or self.reader is not self._studied_by or glance.differs_from(self._studied):
            self._changed_at, self._surveyed = self._time, False
        waiting = any(not track.lying and not track.held for track in self._tracks)
        return waiting or self._time - self._changed_at <= _AFTERGLOW_SECONDS

    def _study(self, view: Pixels, glance: Glance) -> None:
        """Match what the networks see now with the dice known so far."""
        reader, first = self.reader, self._studied is None
        if reader is not self._studied_by:
            self._reread(reader, view)
        unchanged = [
            track
            for track in self._tracks
            if track.lying and track.in_sight and not glance.differs_from(track.last.thumbnail, track.spot)
        ]
        looks = self._new_looks(reader, view, glance, unchanged)
        company = looks + [track.last.look for track in unchanged]
        unmatched = [track for track in self._tracks if track not in unchanged]
        for track in unchanged:
            track.seen_at = self._time
        for look in looks:
            sighting = Sighting(look, reader._decide(look, company, view), glance.now)
            if self._is_out_of_scale(sighting):
                continue
            unmoved = [
                track
                for track in unmatched
                if not track.lying
                and track.spot.overlaps(look.spot)
                and not glance.differs_from(track.anchor.thumbnail, look.spot)
            ]
            candidates = unmoved or [track for track in unmatched if track.continues_as(sighting)]
            if candidates:
                track = min(candidates, key=lambda track: track.spot.distance(look.spot))
                track.follow(sighting, self._time, unmoved=bool(unmoved))
                unmatched.remove(track)
            else:
                self._tracks.append(Track.begin(sighting, self._time, lying=first))
        for track in unmatched:
            track.in_sight = False
        self._studied, self._studied_by = glance.now, reader

    def _is_out_of_scale(self, sighting: Sighting) -> bool:
        """Whether something doubtful is far from the size of every die that this camera has shown."""
        known = [*self._sizes, *(track.spot.edge for track in self._tracks if track.lying)]
        if not known or sighting.reading.sure or sighting.spot.score > _CLEAR_SCORE:
            return False
        return not min(known) / _SIZE_SPREAD < sighting.spot.edge < max(known) * _SIZE_SPREAD

    def _reread(self, reader: Reader, view: Pixels) -> None:
        """Give the known dice a new reader's names for them, so that they are not taken for new."""
        company = [track.last.look for track in self._tracks if track.in_sight]
        for track in self._tracks:
            track.last = replace(track.last, reading=reader._decide(track.last.look, company, view))
            track.readings.clear()
            track.readings.append(track.last.reading)

    def _new_looks(
        self, reader: Reader, view: Pixels, glance: Glance, unchanged: list[Track]
    ) -> list[Detection]:
        known = [track.spot for track in unchanged]
        if not glance.moving and not self._surveyed:
            # Once after each change, in case the camera has moved or the dice are of another size.
            self._surveyed = True
            return [look for look in reader._survey(view, None) if not any(map(look.spot.overlaps, known))]
        sizes = self._sizes or [track.spot.edge for track in self._tracks if not glance.moving]
        spots = reader._spots(view, statistics.median(sizes) if sizes else None)
        if not glance.moving:
            spots += [
                track.spot
                for track in self._tracks
                if track.in_sight and not any(map(track.spot.overlaps, spots))
            ]
        return reader._dice_at(view, [spot for spot in spots if not any(map(spot.overlaps, known))])

    def _finished_throw(self, glance: Glance) -> list[Track]:
        """The dice that have arrived, once all of them have stopped; they count as lying from then on."""
        for track in [track for track in self._tracks if not track.lying and track.in_sight]:
            others = [
                other.spot for other in self._tracks if other is not track and (other.in_sight or other.lying)
            ]
            track.held = glance.is_held(track.spot, others)
            if track.settled():
                self._explain(track, glance)
        arriving = [track for track in self._tracks if not track.lying and not track.held]
        settled = [track for track in arriving if track.settled()]
        if not settled:
            return []
        edge = statistics.median(track.spot.edge for track in settled)
        resting = [track.spot for track in self._tracks if track.in_sight and track.settled()]
        unsettled = [track for track in arriving if track.in_sight and not track.settled()]
        unfinished = any(
            track.spot.score > _FAIR_SCORE or track.verdict().sure for track in unsettled
        ) or glance.something_rolls(edge, resting)
        snatched = any(self._time - track.seen_at > _FLICKER_SECONDS for track in settled)
        waited = self._time - min(track.still_since for track in settled)
        if unfinished and not snatched and waited < _PATIENCE_SECONDS:
            return []
        if waited < _PHANTOM_SECONDS and not any(track.verdict().sure for track in settled):
            return []
        for track in settled:
            track.lying = True
        self._sizes.extend(track.spot.edge for track in settled)
        return settled

    def _explain(self, track: Track, glance: Glance) -> None:
        """Mark a settled die as lying if it is an old die that was moved, or part of the scenery."""
        lost = [other for other in self._tracks if other.lying and not other.in_sight]
        moved = [other for other in lost if other.was_moved_to(track)]
        if moved:
            self._tracks.remove(min(moved, key=lambda other: other.spot.distance(track.spot)))
            track.lying, track.held = True, False
        elif glance.is_scenery(track.spot) and not any(other.spot.overlaps(track.spot) for other in lost):
            track.lying, track.held = True, False

    def _forget(self, glance: Glance) -> None:
        present = [track for track in self._tracks if track.in_sight]
        passing, lost = [], []
        for track in self._tracks:
            if track.in_sight:
                continue
            if not track.lying:
                passing += [track] if self._time - track.seen_at <= _FLICKER_SECONDS else []
                continue
            if track.gone_since is None and glance.is_bare(track.spot, track.last.thumbnail):
                track.gone_since = self._time
                glance.take_as_floor(track.spot)
            replaced = any(
                other.lying
                and other.spot.overlaps(track.spot)
                and other.spot.edge < track.spot.edge * _SIZE_SPREAD
                for other in present
            )
            if not replaced and (track.gone_since is None or self._time - track.gone_since < _GONE_SECONDS):
                lost.append(track)
        self._tracks = present + passing + sorted(lost, key=lambda track: track.seen_at)[-_MOST_LOST:]
