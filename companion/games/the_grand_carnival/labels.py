"""The labels under which the records keep a game."""

from companion.games import Label


class Record(Label):
    SETS = "Sets"
    VARIETY = "Variety"
    BIGTOP = "Bigtop"
    TICKETS = "Tickets"
    BARKERS = "Barkers"
    MALLETS = "Mallets"
    TRICKS = "Tricks"
    FULL_SETS = "Full sets"
    TWO_TICKETS = "Two tickets"
    SHORT_SIZES = "Short sizes"
    TRICKS_LEARNED = "Tricks learned"
