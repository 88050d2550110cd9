"""The labels under which the records keep a game."""

from companion.games import Label


class Record(Label):
    RIDES = "Rides"
    MISSION_TOKENS = "Mission tokens"
    STAR_BONUS = "Star bonus"
