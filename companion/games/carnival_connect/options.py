"""What is chosen before the game starts."""

from typing import Annotated, Literal

from pydantic import Field

from companion.games import Input, Seat


class Options(Input):
    """Options of Carnival Connect."""

    mode: Literal["standard", "junior-8", "junior-10"] = "standard"
    """Junior has no stars and two scoring rides; from age 8 it has three missions, from age 10 four."""
    stars_break_ties: bool = False
    """House rule: the star bonus counts towards the mission score that breaks a tie."""
    junior_doubles: bool = False
    """House rule: in Junior too, the first scoring ride is doubled."""
    seating: Annotated[list[Seat], Field(max_length=10)] | None = None
    """The seats in clockwise order, if the players do not sit as they are named."""
