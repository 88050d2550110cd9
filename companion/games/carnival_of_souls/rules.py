"""The rulebook's numbers and prices, each small enough to check against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from .chips import Chip, Pile, spelt

STARTING_HEALTH = 4
STARTING_ROLLS = 4
ROLLS_PER_TURN = 2
CHALLENGES_PER_TURN = 2
MIDNIGHT = 12  # hours after noon
STARTING_PACK = 2
FULL_PACK = 5
BONES = 4
ZOMBIE_CHIPS = 2
MOST_CRYPT_ROLLS = 9  # the door cards are not in the rulebook; this is beyond any that could be paid


class Board(StrEnum):
    WEREWOLVES = "werewolves"
    SPIDERS = "spiders"
    MAUSOLEUM = "mausoleum"
    MIRROR = "mirror"
    PHANTASM = "phantasm"
    CARNIVAL = "carnival"

    @property
    def label(self) -> str:
        return self.value.title()

    @property
    def phrase(self) -> str:
        """As it stands within a sentence."""
        return "the Phantasm" if self is Board.PHANTASM else f"the {self.value}"


CREATURES = {Board.WEREWOLVES: "werewolf", Board.SPIDERS: "spider"}


@dataclass(frozen=True)
class Price:
    """`and_any` is the night's surcharge: one more chip, of any kind."""

    chips: Pile = ()
    and_any: bool = False

    def __str__(self) -> str:
        return spelt(self.chips) + (" plus any chip" if self.and_any else "")


MIRROR_PRICE = Price((Chip.ARCANA,))
BONES_PRICE = Price((Chip.SPIRIT,))
TOLL = (Chip.LUCK,)


def creature_price(board: Board, *, is_night: bool) -> Price:
    return Price((Chip.MIGHT if board is Board.WEREWOLVES else Chip.CUNNING,) * 3, and_any=is_night)


def door_price(*, is_night: bool) -> Price:
    return Price((Chip.COURAGE,) * (2 if is_night else 1))


def stake_price(chip: Chip) -> Price:
    return Price((Chip.LUCK, chip))


def landing(ring: Sequence[Board], marker: Board, face: str) -> Board | None:
    """Where a face of the Fate die takes the marker round a counterclockwise ring. Time takes it nowhere."""
    if face == "time":
        return None
    return ring[(ring.index(marker) + int(face.removeprefix("advance-"))) % len(ring)]


def time_of_day(hour: int) -> str:
    return {0: "noon", MIDNIGHT: "midnight"}.get(hour, f"{hour} pm")
