"""Explains the difference between two states of the tray: which dice were thrown, and which only moved.

Each die that left its place was either taken, or knocked to where one of the new dice lies. Every such
story gets a weight, and the faces are sure only if nearly all the weight agrees on them.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np

from .paths import Paths
from .seen import PIPS
from .tracks import Track

# The odds that a die was knocked and not taken, by the seconds from when it was last seen in its place
# until dice began to roll. Nobody picks up a die and throws it in much under half a second.
_UNSEEN_SECONDS, _KNOCKED_ODDS = (0.25, 0.45, 0.8, 1.1), (3000, 20, 0.7, 0.1)
_WATCHED_SECONDS = 0.41  # a die that was seen this shortly before can be followed from its place
_BARE_SECONDS = 0.35  # a place that was bare this long before any die rolled was not cleared by one
_STOPPING_SECONDS, _STOPPING_ODDS = (0.05, 0.3, 0.8), (15, 1.2, 0.003)
_COUNTED_TWICE = 1.25
_TRAY_AREA = 70  # squares of a die's edge, over which thrown dice scatter
_LEAST_PATH_CHANCE = 0.02  # for a path that was lost
_OTHER_KIND = 1e-4  # the chance that one die looks like two kinds
_NO_KNOCKER = 0.003  # the weight of dice that were seen to roll with none of them thrown
_OPEN_MIND = 0.4  # throws; added to the count of the recent ones with as many dice as a story has
_SURE = 0.95  # of all the weight
_TOO_MANY = 0.5  # of it, on stories with fewer dice
_NEGLIGIBLE = 0.004
_MOST_STORIES, _RIVALS = 60, 10

# For each arrived die that was not thrown, the die that it was before.
_Story: TypeAlias = dict[Track, Track]


@dataclass(frozen=True)
class Rolling:
    """What is known of how the dice came."""

    since: float  # when a die was first seen to roll
    paths: Paths
    habit: Sequence[int]  # how many dice each of the last throws had


@dataclass(frozen=True)
class Explanation:
    thrown: list[Track] = field(default_factory=list)
    doubtful: list[Track] = field(default_factory=list)  # those of `thrown` that may not have been
    moved: _Story = field(default_factory=dict)


def _knocked_odds(die: Track, rolling_since: float) -> float:
    if die.emptied_at is not None and die.emptied_at < rolling_since:
        return 0
    if die.bare_at is not None and die.bare_at < rolling_since - _BARE_SECONDS:
        return 0
    return math.exp(np.interp(rolling_since - die.seen_at, _UNSEEN_SECONDS, np.log(_KNOCKED_ODDS)))


def _fit(before: Track, after: Track) -> float:
    """How much likelier `after` is to lie as it does if it is `before`, knocked, than if it was thrown.

    Most knocks slide a die by less than its own width. The further it goes, the more it twists and the more
    often it turns over.
    """
    old, new, distance = before.verdict, after.verdict, before.spot.distance(after.spot)
    fit: float = _TRAY_AREA * 0.09 / (distance + 0.2) ** 2.5
    if not before.looks_like(after):
        return fit * _OTHER_KIND
    if not (old.sure and new.sure):
        return fit * (2 if before.face == after.face else 0.5)
    turning, same_by_chance = min(0.03 + 0.17 * distance, 0.6), 1 / 6 if old.die == PIPS else 1 / 3
    if old.face != new.face:
        return fit * turning / (1 - same_by_chance)
    usual_twist = 0.13 + 0.6 * distance  # of the 45° by which squares can differ
    twist = before.spot.twist(after.spot) / (math.pi / 4)
    fit *= math.exp(-twist / usual_twist) / usual_twist / (1 - math.exp(-1 / usual_twist))
    return fit * (1 - turning) / same_by_chance


def _followed_fit(before: Track, after: Track, path_chance: float) -> float:
    """A long path is unlikely for the same reason as a long knock, which must not count twice."""
    return float(
        2 * (path_chance + _LEAST_PATH_CHANCE) * (before.spot.distance(after.spot) + 0.2) ** _COUNTED_TWICE
    )


def _unseen_fit(before: Track, after: Track, rolling_since: float) -> float:
    """A die that was knocked under the thrower's hand has stopped before any thrown die could."""
    lag = (after.since - max(rolling_since, before.covered_at)) / (
        0.5 + 0.5 * before.spot.distance(after.spot)
    )
    early = math.exp(np.interp(lag, _STOPPING_SECONDS, np.log(_STOPPING_ODDS)))
    return early * (1 if before.face == after.face else 0.4)


def _stories(left: Sequence[Track], arrived: Sequence[Track], rolling: Rolling) -> list[tuple[float, _Story]]:
    rolling_since, paths = rolling.since, rolling.paths
    stories: list[tuple[float, _Story]] = [(1, {})]
    odds = {die: odds for die in left if (odds := _knocked_odds(die, rolling_since))}
    watched = [die for die in odds if die.seen_at > rolling_since - _WATCHED_SECONDS]
    chances = dict(zip(watched, paths.chances(watched, arrived), strict=True)) if watched else {}
    for die in odds:
        fits = {
            new: odds[die]
            * _fit(die, new)
            * (
                _followed_fit(die, new, chances[die][index])
                if die in chances
                else _unseen_fit(die, new, rolling_since)
            )
            for index, new in enumerate(arrived)
            if new.since > die.seen_at or new.spot.overlaps(die.spot)
        }
        stories += [
            (weight * fit, {**story, new: die})
            for weight, story in stories
            for new, fit in fits.items()
            if new not in story
        ]
        stories = sorted(stories, key=lambda pair: -pair[0])[:_MOST_STORIES]
    usual = [_NO_KNOCKER, *(rolling.habit.count(count) + _OPEN_MIND for count in range(1, len(arrived) + 1))]
    stories = [(weight * usual[len(arrived) - len(story)], story) for weight, story in stories]
    return sorted(stories, key=lambda pair: -pair[0])


def _faces(dice: Iterable[Track]) -> Counter[tuple[str, str, bool]]:
    return Counter(die.face for die in dice)


def _same_faces(left: Sequence[Track], arrived: Sequence[Track]) -> _Story:
    """Each arrived die with the nearest one of its face that left, as far as there are any."""
    story: _Story = {}
    pairs = [(new, old) for new in arrived for old in left if new.face == old.face]
    for new, old in sorted(pairs, key=lambda pair: pair[0].spot.distance(pair[1].spot)):
        if new not in story and old not in story.values():
            story[new] = old
    return story


def _without_rolling(left: Sequence[Track], arrived: Sequence[Track]) -> Explanation:
    """Dice that came from under a hand or a cup. If all have the faces of dice that left, they were moved."""
    moved = _same_faces(left, arrived)
    if len(moved) == len(arrived) > 1:
        return Explanation(moved=moved)
    # One die may show the same face by chance, and while others are in the hand, a finger may have tipped it.
    is_doubtful = len(moved) == len(arrived) or len(left) > len(arrived) == 1
    return Explanation(list(arrived), list(arrived) if is_doubtful else [])


def _agreed(stories: Sequence[tuple[float, _Story]], arrived: Sequence[Track]) -> Explanation:
    """The likeliest story. A die in it is doubtful if other stories have fewer thrown dice of its face.

    They count little if they only have fewer dice, since the table sees a die too many and asks about it. It
    cannot see a die that is left out.
    """
    total = sum(weight for weight, _ in stories)
    told = [
        (weight / total, story, _faces(new for new in arrived if new not in story))
        for weight, story in stories
    ]
    count = max(
        faces.total()
        for _, _, faces in told
        if sum(c for c, _, f in told if f.total() >= faces.total()) > 1 - _SURE
    )
    alike = [each for each in told if each[2].total() == count]
    _, best, faces = max(
        alike[:_RIVALS], key=lambda each: sum(chance for chance, _, other in alike if other == each[2])
    )
    thrown = [new for new in arrived if new not in best]
    swapped = [(chance, other) for chance, _, other in told if other - faces]
    fewer = [(chance, other) for chance, _, other in told if other < faces]
    rivals = swapped if sum(chance for chance, _ in swapped) > 1 - _SURE else []
    rivals += fewer if sum(chance for chance, _ in fewer) > _TOO_MANY else []
    doubts = {
        new: sum(chance for chance, other in rivals if other[new.face] < faces[new.face]) for new in thrown
    }
    doubtful = [new for new in thrown if doubts[new] > _NEGLIGIBLE]
    return Explanation(thrown, doubtful or (thrown if rivals else []), best)


def explain(
    left: Sequence[Track], arrived: Sequence[Track], rolling: Rolling | None, *, alone: bool
) -> Explanation:
    """`rolling` is None if no die was seen to roll. `alone` says that no other die lies in the tray."""
    if rolling is None:
        return _without_rolling(left, arrived)
    rolling_since = rolling.since
    # What lay still before any die rolled, with the face of a die that left, was set aside by hand.
    aside = _same_faces(left, [new for new in arrived if new.since < rolling_since - _BARE_SECONDS])
    left, arrived = (
        [old for old in left if old not in aside.values()],
        [new for new in arrived if new not in aside],
    )
    if not arrived:
        return Explanation(moved=aside)
    stories = _stories(left, arrived, rolling)
    shaken = [old for old in left if _knocked_odds(old, rolling_since) > _KNOCKED_ODDS[1]]
    if len(stories[0][1]) < len(arrived) and not len(shaken) == len(arrived) == len(left):
        explanation = _agreed(stories, arrived)
        return replace(explanation, moved=aside | explanation.moved)
    # Nothing came from outside: the tray was jolted, or the dice were tossed in it.
    if len(same := _same_faces(left, arrived)) == len(arrived):
        return Explanation(moved=aside | same)
    return Explanation(arrived, [] if alone else arrived, aside)
