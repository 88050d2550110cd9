"""The labels under which the records keep a game."""

from companion.games import Label


class Record(Label):
    GOLD = "Gold"
