"""Explains the difference between two states of the tray: which dice were thrown, and which only moved.

Each die that left its place was either taken, or knocked to where one of the new dice lies. Every such
story gets a weight, and the faces are sure only if nearly all the weight agrees on them.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np

from ..reading.seen import PIPS
from .rolling import Rolling
from .tracks import Track

# The odds that a die was knocked and not taken, by the seconds from when it was last seen in its place
# until dice began to roll. Nobody picks up a die and throws it in much under half a second.
_UNSEEN_SECONDS, _KNOCKED_ODDS = (0.25, 0.45, 0.8, 1.1), (3000, 20, 0.7, 0.1)
_WATCHED_SECONDS = 0.41  # a die that was seen this shortly before can be followed from its place
_BARE_SECONDS = 0.35  # a place that was bare this long before any die rolled was not cleared by one
# How much likelier a die was knocked unseen than thrown, by how soon after the first rolling it had stopped.
_STOPPING_SECONDS, _STOPPING_ODDS = (0.05, 0.3, 0.8), (15, 1.2, 0.003)
_COUNTED_TWICE = 1.25  # the power of the distance that the chance of a path already holds
_UNSEEN_KNOCK = 1.4  # die edges; a longer one would have come out from under the hand
_TRAY_AREA = 70  # squares of a die's edge, over which thrown dice scatter
_LEAST_PATH_CHANCE = 0.02  # for a path that was lost
_OTHER_KIND = 1e-4  # the chance that one die looks like two kinds
_NO_KNOCKER = 0.003  # the weight of dice that were seen to roll with none of them thrown
_OPEN_MIND = 0.4  # throws; added to the count of the recent ones with as many dice as a story has
_SURE = 0.95  # of all the weight
_TOO_MANY = 0.5  # of it, on stories with fewer dice
_NEGLIGIBLE = 0.004  # of it, on stories without one die of an unsure throw
_MOST_STORIES, _RIVALS = 60, 10

# For each arrived die that was not thrown, the die that it was before.
_Story: TypeAlias = dict[Track, Track]
_Faces: TypeAlias = Counter[tuple[str, str, bool]]


@dataclass(frozen=True)
class Explanation:
    thrown: list[Track] = field(default_factory=list)
    doubtful: list[Track] = field(default_factory=list)  # those of `thrown` that may not have been
    moved: _Story = field(default_factory=dict)
    lost: list[Track] = field(default_factory=list)  # dice that left, were thrown too, and cannot be found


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
    """A die that was knocked under the thrower's hand lies near, and stopped before a thrown die could."""
    distance = before.spot.distance(after.spot)
    could_show = rolling_since if after.in_the_open else max(rolling_since, before.covered_at)
    lag = (after.since - could_show) / (0.5 + 0.5 * min(distance, _UNSEEN_KNOCK))
    early = math.exp(np.interp(lag, _STOPPING_SECONDS, np.log(_STOPPING_ODDS)))
    return (
        early * min(1, (_UNSEEN_KNOCK / (distance + 0.01)) ** 3) * (1 if before.face == after.face else 0.4)
    )


def _stories(
    left: Sequence[Track], arrived: Sequence[Track], rolling: Rolling, rolling_since: float
) -> list[tuple[float, _Story]]:
    """The likeliest stories, best first, each with its weight."""
    stories: list[tuple[float, _Story]] = [(1, {})]
    odds = {die: odds for die in left if (odds := _knocked_odds(die, rolling_since))}
    watched = [die for die in odds if die.seen_at > rolling_since - _WATCHED_SECONDS]
    chances = dict(zip(watched, rolling.paths.chances(watched, arrived), strict=True)) if watched else {}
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


def _faces(dice: Iterable[Track]) -> _Faces:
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
    """The likeliest story that leaves out no die which may well have been thrown.

    The table sees a die too many and asks about it, but it cannot see a die that is left out. So stories that
    only have fewer dice raise a doubt later than those with other faces do.
    """
    total = sum(weight for weight, _ in stories)
    outcomes = [
        (weight / total, _faces(new for new in arrived if new not in story)) for weight, story in stories
    ]

    def chance(of: Callable[[_Faces], object]) -> float:
        return sum(share for share, faces in outcomes if of(faces))

    def chance_of_at_least(count: int) -> float:
        return chance(lambda other: other.total() >= count)

    most = max(count for count in range(len(arrived) + 1) if chance_of_at_least(count) > 1 - _SURE)
    rivals = [index for index, (_, faces) in enumerate(outcomes) if faces.total() == most][:_RIVALS]
    chosen = max(rivals, key=lambda index: chance(outcomes[index][1].__eq__))
    best, faces = stories[chosen][1], outcomes[chosen][1]
    thrown = [new for new in arrived if new not in best]
    if chance(lambda other: other - faces) <= 1 - _SURE and chance(faces.__gt__) <= _TOO_MANY:
        return Explanation(thrown, [], best)

    def is_doubtful(new: Track) -> bool:
        return chance(lambda other: other[new.face] < faces[new.face]) > _NEGLIGIBLE

    return Explanation(thrown, list(filter(is_doubtful, thrown)) or thrown, best)


def _after_rolling(
    left: Sequence[Track], arrived: Sequence[Track], rolling: Rolling, since: float, *, alone: bool
) -> Explanation:
    stories = _stories(left, arrived, rolling, since)
    shaken = [old for old in left if _knocked_odds(old, since) > _KNOCKED_ODDS[1]]
    if len(stories[0][1]) < len(arrived) and not len(shaken) == len(arrived) == len(left):
        explanation = _agreed(stories, arrived)
        return replace(explanation, lost=_lost(left, explanation, rolling))
    # Nothing came from outside: the tray was jolted, or the dice were tossed in it.
    if len(same := _same_faces(left, arrived)) == len(arrived):
        # If more dice rolled than lie here, one that was taken did the knocking.
        taken = [old for old in left if old not in same.values()]
        return Explanation(moved=same, lost=taken[: max(0, rolling.most_at_once - len(arrived))])
    return Explanation(list(arrived), [] if alone else list(arrived))


def _lost(left: Sequence[Track], explanation: Explanation, rolling: Rolling) -> list[Track]:
    """The dice that were taken and thrown, and are nowhere to be seen.

    People also keep dice in the hand or set them aside. So a die is lost only if more dice were seen to roll
    than have stopped, or if these dice have lately always been thrown together.
    """
    thrown = explanation.thrown
    taken = [
        old for old in left if old not in explanation.moved.values() and any(map(old.looks_like, thrown))
    ]
    is_habit = rolling.is_habit(len(taken))
    count = len(taken) if is_habit else min(len(taken), rolling.most_at_once - len(explanation.moved))
    return taken[: max(0, count - len(thrown))]


def _as_usual(explanation: Explanation, rolling: Rolling) -> Explanation:
    """Dice that have lately always been thrown together, and now all lie far off, may all have been thrown.

    A knuckle or a passing die can look like one that still lay in its place until the throw.
    """
    moved, count = explanation.moved, len(explanation.thrown) + len(explanation.moved)
    is_habit = count > 1 and rolling.is_habit(count)
    if moved and is_habit and all(new.spot.distance(old.spot) > _UNSEEN_KNOCK for new, old in moved.items()):
        return Explanation([*explanation.thrown, *moved], [*explanation.doubtful, *moved])
    return explanation


def explain(left: Sequence[Track], arrived: Sequence[Track], rolling: Rolling, *, alone: bool) -> Explanation:
    """What became of the dice that `left` their places. `alone` says that no other die lies in the tray."""
    if (since := rolling.since) is None:
        return _without_rolling(left, arrived)
    # What lay still before any die rolled, with the face of a die that left, was set aside by hand.
    aside = _same_faces(left, [new for new in arrived if new.since < since - _BARE_SECONDS])
    left = [old for old in left if old not in aside.values()]
    arrived = [new for new in arrived if new not in aside]
    explanation = _after_rolling(left, arrived, rolling, since, alone=alone) if arrived else Explanation()
    explanation = _as_usual(explanation, rolling)
    return replace(explanation, moved=aside | explanation.moved)
