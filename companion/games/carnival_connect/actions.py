"""What players can enter in this game alone. The docstrings appear in the OpenAPI document."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.games import Action, Override, Seat

from .rules import MOST_STARS, Category, Ride, Side

Number = Annotated[int, Field(ge=0, le=99)]


class Seating(Action):
    """Give the seats in clockwise order, if the players do not sit as they were named."""

    type: Literal["seating"] = "seating"
    order: list[Seat] = Field(max_length=10)


class Mission(Action):
    """Give the stars on the mission card of a category."""

    type: Literal["mission"] = "mission"
    category: Category
    stars: int = Field(ge=0, le=MOST_STARS)


class TakeToken(Action):
    """Enter a mission token once, for both neighbours who share its carnival (3 to 6 players)."""

    type: Literal["token"] = "token"
    seat: Seat
    partner: Seat
    category: Category
    points: Number | None = None
    """The number that faces `seat`."""
    partner_points: Number | None = None
    replace: bool = False
    """This corrects the token that the carnival has."""
    remove: bool = False
    """The carnival has no such token after all."""
    override: Override = False

    @model_validator(mode="after")
    def _has_both_numbers(self) -> Self:
        if not self.remove and None in (self.points, self.partner_points):
            raise ValueError("A token has two numbers. Enter the one that faces each partner.")
        return self


class Claim(Action):
    """A carnival has met a mission in this round (2 players). The companion finds the tier."""

    type: Literal["claim"] = "claim"
    seat: Seat
    side: Side
    category: Category


class Tier(Action):
    """Say on which tier of a mission a carnival's token lies, or 0 for none (2 players)."""

    type: Literal["tier"] = "tier"
    seat: Seat
    side: Side
    category: Category
    points: Literal[0, 4, 5, 6, 8]


class Rides(Action):
    """Fill in any part of one of a player's scoring rides, counted over both their carnivals."""

    type: Literal["rides"] = "rides"
    seat: Seat
    slot: Literal[1, 2, 3]
    """1 is the doubled ride. Junior has only 1 and 2, both single."""
    ride: Ride | None = None
    """If it is in another slot already, the two change places."""
    plain: Number | None = None
    mascot: Number | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if (self.ride, self.plain, self.mascot) == (None, None, None):
            raise ValueError("Give at least one of ride, plain and mascot.")
        return self
