"""The six kinds of chip, and piles of them: a hand, a price, the Phantasm's rage."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from companion.games import listed


class Chip(StrEnum):
    MIGHT = "might"
    CUNNING = "cunning"
    COURAGE = "courage"
    ARCANA = "arcana"
    SPIRIT = "spirit"
    LUCK = "luck"

    @property
    def label(self) -> str:
        return self.value.title()


Pile = tuple[Chip, ...]
"""Always in the order of `Chip`, so that equal piles compare equal."""

_ORDER = list(Chip)


def pile(*parts: Iterable[Chip]) -> Pile:
    return tuple(sorted((chip for part in parts for chip in part), key=_ORDER.index))


def without(chips: Iterable[Chip], taken: Iterable[Chip]) -> Pile:
    """What is left. Chips that were never there are passed over."""
    return pile((Counter(chips) - Counter(taken)).elements())


def kinds(chips: Iterable[Chip]) -> Pile:
    return pile(set(chips))


def leaves_no_choice(chips: Pile, count: int) -> bool:
    """Whether every way of giving up `count` of these chips comes to the same."""
    return count == 0 or len(chips) <= count or len(kinds(chips)) == 1


def spelt(chips: Iterable[Chip]) -> str:
    """`3 Might and 1 Luck`."""
    counts = Counter(chips)
    return listed(f"{counts[chip]} {chip.label}" for chip in kinds(counts)) if counts else "nothing"
