"""How a die has fallen, and how well the camera has read it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.games import Die
from companion.store import StoredGame

_LEAST_EXPECTED = 5  # of every face; below this the chi-squared test's odds are not to be trusted
_SUSPECT = 0.01  # not the usual 0.05, because the page is looked at again and again, for three dice


@dataclass(frozen=True)
class FaceCount:
    face: str
    seen: int
    expected: float


@dataclass(frozen=True)
class DiceRecord:
    """`chance` is how often a fair die would stray at least this far, once there are `needed` throws."""

    die: Die
    faces: Sequence[FaceCount]
    thrown: int
    needed: int
    verdict: Literal["too-few", "other-sides", "no-sign", "suspect"]
    chance: float | None
    read: int
    asked: int
    corrected: int
    undone: int


def dice_record(games: Iterable[StoredGame], die: Die) -> DiceRecord:
    """Over every game but practice, finished or not. A blank side is thrown again, and never logged."""
    tallies = [t for game in games if not game.practice and (t := (game.digest.dice or {}).get(die.name))]
    seen = {face: sum(tally.faces.get(face, 0) for tally in tallies) for face in die.faces}
    sides, thrown = Counter(side for side in die.sides if side in die.faces), sum(seen.values())
    faces = [FaceCount(face, seen[face], thrown * sides[face] / sides.total()) for face in die.faces]
    needed = math.ceil(_LEAST_EXPECTED * sides.total() / min(sides.values()))
    chance = None
    verdict: Literal["too-few", "other-sides", "no-sign", "suspect"] = "too-few"
    if any(count.seen and not count.expected for count in faces):
        verdict = "other-sides"
    elif thrown >= needed:
        strayed = sum(
            (count.seen - count.expected) ** 2 / count.expected for count in faces if count.expected
        )
        chance = chi_squared_tail(strayed, len(sides) - 1)
        verdict = "suspect" if chance < _SUSPECT else "no-sign"
    return DiceRecord(
        die,
        faces,
        thrown,
        needed,
        verdict,
        chance,
        read=sum(tally.read for tally in tallies),
        asked=sum(tally.asked for tally in tallies),
        corrected=sum(tally.corrected for tally in tallies),
        undone=sum(tally.undone for tally in tallies),
    )


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """The chance of this value or more. For whole degrees of freedom it is a finite sum."""
    half = statistic / 2
    if not half:
        return 1.0
    powers = (degrees / 2 - step for step in range(1, degrees // 2 + 1))
    terms = sum(half**power / math.gamma(power + 1) for power in powers)
    return math.exp(-half) * terms + (math.erfc(math.sqrt(half)) if degrees % 2 else 0)
