"""Follows dice through the frames in which they roll, to tell a knocked die from the one that hit it.

Rolling dice cannot be read, so only their places are known, and some are missed. Each die is therefore
followed as a chance spread over the places in each frame. Lengths are in die edges.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..pictures.arrays import Floats
from .tracks import Track

_KEPT_SECONDS = 4.0
_RUN_UP_SECONDS = 0.3  # before the first knock, to learn how fast the thrown dice move
# How far a die is expected from where its last step would take it.
_SPREAD_AT_REST = 0.1
_SPREAD_OF_A_STEP = 0.45  # times the root of that step
_SPREAD_OF_A_NEWCOMER = 2.4  # times the root of the seconds between frames
_SPREAD_WHILE_UNSEEN = 0.37  # for each frame
_TAIL = 2  # degrees of freedom of a Student distribution: bounces make large surprises common
_COASTING_SECONDS = 0.055  # over which a step says anything about the next
_UNSEEN = 0.02  # the weight of a die being missed in a frame, or of a place holding none of the known dice
_PUSH = 2.0  # the logarithm of how much likelier a knocked die goes straight on than sideways
_SLIGHT = 0.2  # a step too short to have a direction
_ROUNDS = 8


def _links(weights: Floats) -> Floats:
    """The chance that each earlier place leads to each later one, if no two share. By belief propagation."""
    odds, taken = weights / _UNSEEN**2, np.ones_like(weights)
    for _ in range(_ROUNDS):
        wanted = odds * taken
        claims = odds / (1 + np.maximum(wanted.sum(1, keepdims=True) - wanted, 0))
        taken = 1 / (1 + np.maximum(claims.sum(0) - claims, 0))
    links: Floats = odds * taken / (1 + (odds * taken).sum(1, keepdims=True))
    return links


@dataclass(frozen=True)
class _Swarm:
    """The dice in one frame."""

    places: Floats  # complex
    speeds: Floats  # complex, each second
    spreads: Floats
    chances: Floats  # for each followed die, of being at each place

    def _pushes(self, steps: Floats) -> Floats:
        """How well each step suits a die at rest, which can only be pushed away from one that moves."""
        apart = self.places[:, None] - self.places
        moving = self.spreads > 2 * _SPREAD_AT_REST
        away = (apart / (np.abs(apart) + 1) ** 3 * moving).sum(1, keepdims=True)
        alignment = (steps * away.conj()).real / (np.abs(steps) + _SLIGHT) / (np.abs(away) + 0.01)
        suits: Floats = np.exp(_PUSH * alignment * ~moving[:, None])
        return suits

    def moved_to(self, places: Floats, seconds: float) -> "_Swarm":
        spreads = self.spreads[:, None]
        expected = self.places + self.speeds * seconds * np.exp(-seconds / _COASTING_SECONDS)
        surprise = (np.abs(places - expected[:, None]) / spreads) ** 2
        steps = places - self.places[:, None]
        links = _links((1 + surprise / _TAIL) ** (-_TAIL / 2 - 1) / spreads**2 * self._pushes(steps))
        new, unseen = 1 - links.sum(0), 1 - links.sum(1)
        spread = _SPREAD_AT_REST + _SPREAD_OF_A_STEP * np.sqrt((links * np.abs(steps)).sum(0))
        spread += np.maximum(new, 0) * _SPREAD_OF_A_NEWCOMER * np.sqrt(seconds)
        kept = unseen > 0.3
        return _Swarm(
            np.concatenate([places, (self.places + self.speeds * seconds / 2)[kept]]),
            np.concatenate([(links * steps).sum(0) / seconds, self.speeds[kept] / 2]),
            np.concatenate([spread, self.spreads[kept] + _SPREAD_WHILE_UNSEEN]),
            np.hstack([self.chances @ links, (self.chances * unseen)[:, kept]]),
        )


class Paths:
    """Where anything like a die was, in each of the last frames."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, list[complex]]] = deque()

    def record(self, time: float, points: list[complex]) -> None:
        if points and (not self._frames or time > self._frames[-1][0]):
            self._frames.append((time, points))
        while self._frames and self._frames[0][0] < time - _KEPT_SECONDS:
            self._frames.popleft()

    def chances(self, left: Sequence[Track], arrived: Sequence[Track]) -> Floats:
        """For each die that left its place, the chance that its path ends at each of those that arrived."""
        edge, start = arrived[0].spot.edge, min(die.seen_at for die in left) - _RUN_UP_SECONDS
        end = max(die.since for die in arrived)
        swarm = _Swarm(np.zeros(0, complex), np.zeros(0, complex), np.zeros(0), np.zeros((len(left), 0)))
        before = start
        for time, points in self._frames:
            if start < time <= end:
                swarm, before = swarm.moved_to(np.array(points) / edge, time - before), time
                for chances, die in zip(swarm.chances, left, strict=True):
                    if die.seen_at == time:
                        chances[np.abs(swarm.places - die.spot.point / edge).argmin()] = 1
        ends = np.array([die.spot.point / edge for die in arrived])
        at_end: Floats = swarm.chances @ (np.abs(swarm.places[:, None] - ends) < 0.5)
        return at_end
