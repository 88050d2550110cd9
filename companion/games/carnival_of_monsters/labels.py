"""The labels under which the records keep a game."""

from companion.games import Label


class Record(Label):
    MENAGERIE = "Menagerie"
    SECRET_GOALS = "Secret goals"
    CROWNS = "Crowns"
    HUNTER_TOKENS = "Hunter tokens"
    TROPHIES = "Trophies"
    LOANS = "Loans"
    SECOND_PLACE_GOAL = "Second-place goal"
    LOANS_TAKEN = "Loans taken"
    # The trophies: one for each season card, and one for a season whose card nobody named.
    AERIE = "Aerie"
    CAVES = "Caves"
    DARKLANDS = "Darklands"
    DEPTHS = "Depths"
    DREAMLANDS = "Dreamlands"
    ENCHANTED_FOREST = "Enchanted Forest"
    DANGER = "Danger"
    SEASON = "Season"
