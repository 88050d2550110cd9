"""What players can enter in this game alone. The docstrings appear in the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import Field

from companion.games import UNASKED, Action, Override, Seat

from .rules import Size
from .trade import Trick

Number = Annotated[int, Field(ge=0, le=99)]
Among = Annotated[
    list[Trick] | None,
    Field(
        max_length=len(Trick),
        description="The tricks that were in play. If this one is corrected to another, the other is meant.",
        json_schema_extra=UNASKED,
    ),
]


class Deal(Action):
    """Name a trick of the trade that is in play. In a solo game, name them from left to right."""

    type: Literal["deal"] = "deal"
    trick: Trick
    in_play: bool = True
    """False takes a wrongly named one away."""


class Learn(Action):
    """A player has met a trick's goal. A trick that was not named yet comes into play."""

    type: Literal["learn"] = "learn"
    seat: Seat
    trick: Trick
    learned: bool = True
    """False takes it back."""
    override: Override = False
    among: Among = None


class Miss(Action):
    """A player's one turn to match a trick has passed."""

    type: Literal["miss"] = "miss"
    seat: Seat
    trick: Trick
    among: Among = None


class Sheet(Action):
    """Fill in any part of a player's sheet, as the fairground lies before Pick Some Pockets.

    `tiny` to `giant` count only the attractions that hold a ticket.
    """

    type: Literal["sheet"] = "sheet"
    seat: Seat
    tiny: Number | None = None
    small: Number | None = None
    medium: Number | None = None
    large: Number | None = None
    giant: Number | None = None
    ticketless: list[Size] | None = Field(None, max_length=len(Size))
    """The sizes of which the player has an attraction with no ticket. Only Pick Some Pockets needs them."""
    tickets: Number | None = None
    twice_ticketed: Number | None = None
    """Attractions with two or more tickets. Only a solo game needs them."""
    bigtop: Number | None = None
    barkers: Number | None = None
    open_sites: Number | None = None
    empty_spaces: Number | None = None
    override: Override = False
