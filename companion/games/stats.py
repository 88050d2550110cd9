"""What a game tells the records. Each tuple of numbers has one for each seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Feats:
    """`categories` add up to the score, `figures` are other things worth counting, and a trophy is a seat
    and a name. The labels are stored, and the records of different games meet under them.
    """

    categories: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    figures: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    trophies: Sequence[tuple[int, str]] = ()
    first_seat: int | None = None  # who started, in a game that has a start player


@dataclass(frozen=True)
class Gauge:
    """The chart has a point for each stretch of the game with one `moment`, showing how that ended."""

    label: str
    moment: str
    values: tuple[int, ...]
