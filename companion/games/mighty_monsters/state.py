"""The frozen state of a game. It holds what was entered; fights and accounts are worked out from that."""

from dataclasses import dataclass, replace
from typing import Any

from companion.games import MalformedError, Staged, put

from .king import Tile
from .options import Options


@dataclass(frozen=True)
class Monster:
    """None stands for not entered, here and below."""

    seat: int | None = None
    strength: int | None = None


@dataclass(frozen=True)
class Post:
    """A guard, with its numbers as printed, and the two monsters beside it."""

    monsters: tuple[Monster, ...] = (Monster(), Monster())
    strength: int | None = None
    loot: int | None = None

    @property
    def pair(self) -> tuple[int, int]:
        first, second = self.monsters
        return first.strength or 0, second.strength or 0

    @property
    def is_manned(self) -> bool:
        return all(None not in (monster.seat, monster.strength) for monster in self.monsters)


@dataclass(frozen=True)
class Player:
    opening: int  # the ledger's gold before this round, with any correction
    traded: int = 0  # the net of this round's replacements
    healing: int | None = None  # the printed costs of this round's beaten monsters
    dear: int | None = None  # how many of those are a 4 or a 5, when the king asks
    healed: int | None = None  # the number of monsters for which those two were given
    left_out: int | None = None  # of the printed costs, as dear
    counted: int | None = None  # at the final count
    missed_round: int | None = None  # that the ledger closed unfinished, with no count of this gold since
    is_guessed: bool = False  # its last count was changed by a correction, or made amid the fights


@dataclass(frozen=True, kw_only=True)
class State(Staged):
    options: Options
    purses: tuple[Player, ...]
    castle: tuple[Post, ...]
    tiles: tuple[Tile | None, ...]  # by round
    nets: tuple[tuple[int, ...], ...] = ()  # of each round that the ledger has closed, by seat
    whole_rounds: int = 0  # of those, how many had every fight and all healing in
    settled: tuple[tuple[int, tuple[int, ...]], ...] = ()  # each closed round whose nets stood, with them
    unfinished: tuple["State", ...] = ()  # each round that was begun and closed unsettled, as it stood
    allowed: str | None = None  # the last replacement that was checked and found legal

    @property
    def tile(self) -> Tile | None:
        return self.tiles[self.round - 1]

    @property
    def has_fights(self) -> bool:
        """Whether anything is entered in this round's castle."""
        return any(post != Post() for post in self.castle)

    def post(self, guard: int) -> Post:
        if guard > len(self.castle):
            raise MalformedError(f"There is no guard {guard}: {self.players} players face {self.players}.")
        return self.castle[guard - 1]

    def with_post(self, guard: int, **changes: Any) -> "State":
        return replace(self, castle=put(self.castle, guard - 1, replace(self.post(guard), **changes)))

    def with_player(self, seat: int, **changes: Any) -> "State":
        return replace(self, purses=put(self.purses, seat, replace(self.purses[seat], **changes)))

    def with_tile(self, tile: Tile | None) -> "State":
        return replace(self, tiles=put(self.tiles, self.round - 1, tile))
