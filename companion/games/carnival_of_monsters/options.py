"""What is chosen before the game starts."""

from typing import Literal

from pydantic import Field

from companion.games import Input


class MyCopy(Input):
    """What the rulebook does not print. The default comes from one fan's version of the game."""

    second_place_points: int = Field(7, ge=0, le=99)
    """What the secret goal for coming second is worth."""


class Options(Input):
    """Options of Carnival of Monsters."""

    money: Literal["table", "bank"] = "table"
    """Whether the coins stay on the table or the companion is the bank."""
    simplified: bool = False
    """The rulebook's simplified play, which has no secret goals."""
    my_copy: MyCopy | None = None
    """Left out, it is what the owner last said; null until they have checked their copy."""
