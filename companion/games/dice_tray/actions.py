"""What can be done at the tray, beside throwing."""

from typing import Literal

from pydantic import Field

from companion.games import Action, Input, Seat


class Options(Input):
    """Just roll has no options."""


class Hand(Action):
    """Choose the dice that are tapped in or pressed. The camera takes any."""

    type: Literal["hand"] = "hand"
    die: str | None = Field(None, min_length=1, max_length=255)
    """One of the view's `dice`. For one that the rig does not have, the pages offer pips."""
    count: int | None = Field(None, ge=1, le=10)


class Turn(Action):
    """Say whose turn it is."""

    type: Literal["turn"] = "turn"
    seat: Seat


class DieTest(Action):
    """Begin to test the die that is thrown next, or end the test."""

    type: Literal["test"] = "test"
    on: bool = True
