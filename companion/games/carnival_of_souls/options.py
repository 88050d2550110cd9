"""What is chosen before the game starts."""

from pydantic import Field, field_validator

from companion.games import Input

from .rules import MIDNIGHT, Board


class MyCopy(Input):
    """What the rulebook does not print. The defaults are placeholders."""

    dusk: int = Field(6, ge=1, le=MIDNIGHT - 1)
    """The hour after noon at which night begins."""
    steps_to_angry: int = Field(2, ge=0, le=12)
    """On the mirror's track, from Start."""
    steps_to_happy: int = Field(3, ge=1, le=12)
    """On the mirror's track, from Start."""
    doors: int = Field(6, ge=1, le=12)
    """The crypt doors of the mausoleum."""


class Options(Input):
    """Options of Carnival of Souls."""

    ring: list[Board] = Field(default_factory=lambda: list(Board))
    """The six boards counterclockwise, as the Advance marker meets them. It may begin with any of them."""
    track_chips: bool = False
    """The companion keeps every hand of chips, and checks each price."""
    my_copy: MyCopy | None = None
    """Left out, it is what the owner last said; null until they have checked their copy."""

    @field_validator("ring")
    @classmethod
    def _has_each_board_once(cls, ring: list[Board]) -> list[Board]:
        if sorted(ring) != sorted(Board):
            raise ValueError(f"The ring must have each board once: {', '.join(Board)}.")
        first = ring.index(Board.WEREWOLVES)
        return ring[first:] + ring[:first]
