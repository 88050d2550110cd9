"""The tray's tallies. No state holds the whole history, so a late throw costs what the first did."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.games import PIP_DIE, Die, is_numbered

Counts = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Thrown:
    seat: int | None
    dice: tuple[tuple[Die, str], ...]

    @property
    def kinds(self) -> tuple[str, ...]:
        """Equal for two throws of the same dice."""
        return tuple(sorted(die.name for die, _ in self.dice))

    @property
    def numbered(self) -> "Thrown":
        """Those of its dice that can be added up."""
        return Thrown(self.seat, tuple(pair for pair in self.dice if is_numbered(pair[0])))


@dataclass(frozen=True)
class Trial:
    """A test of one die, which is known from its first throw on."""

    die: Die | None = None
    counts: Counts = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class State:
    players: int
    turn: int | None
    die: str = PIP_DIE.name
    count: int = 2
    throws: int = 0
    recent: tuple[Thrown, ...] = ()  # newest first
    faces: Mapping[str, Counts] = field(default_factory=dict)  # by the name of the die
    sums: Mapping[tuple[str, ...], Counts] = field(default_factory=dict)  # by `Thrown.kinds`
    trial: Trial | None = None
