"""The options, and the two things that a player does."""

from typing import Literal

from pydantic import Field

from companion.games import Action, Input

from .rules import DICE

BoxId = Literal[
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "pair",
    "two-pairs",
    "three-of-a-kind",
    "four-of-a-kind",
    "full-house",
    "small-straight",
    "large-straight",
    "five-of-a-kind",
    "chance",
]


class Options(Input):
    """Options of Five dice."""

    sheet: Literal["thirteen", "yatzy"] = "thirteen"


class Roll(Action):
    """The five dice as they now lie, with any that were kept."""

    type: Literal["roll"] = "roll"
    faces: list[Literal["1", "2", "3", "4", "5", "6"]] = Field(min_length=DICE, max_length=DICE)


class ScoreBox(Action):
    """Score the dice in a box, which ends the turn."""

    type: Literal["score"] = "score"
    box: BoxId
