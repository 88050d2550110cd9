"""What fair dice would give."""

import functools
from collections import defaultdict
from collections.abc import Mapping, Sequence

from companion.games import Die, is_numbered

_MOST_SUMS = 40  # rows of a histogram; beyond that the faces are counted instead


def total_of(dice: Sequence[tuple[Die, str]]) -> int | None:
    """Of those that have numbers, if any has."""
    numbers = [int(face) for die, face in dice if is_numbered(die)]
    return sum(numbers) if numbers else None


def has_few_sums(dice: Sequence[Die]) -> bool:
    """Whether these are several numbered dice whose sums fit in a histogram."""
    if len(dice) < 2 or not all(map(is_numbered, dice)):
        return False
    return sum(max(map(int, die.faces)) - min(map(int, die.faces)) for die in dice) < _MOST_SUMS


@functools.lru_cache(16)
def chances_of_sums(dice: tuple[Die, ...]) -> Mapping[int, float]:
    """From the lowest up."""
    chances = {0: 1.0}
    for die in dice:
        sides = [int(side) for side in die.sides if side in die.faces]
        before, chances = chances, defaultdict(float)
        for total, chance in before.items():
            for side in sides:
                chances[total + side] += chance / len(sides)
    return dict(sorted(chances.items()))
