"""The words that are stored under an id: the labels of the records, and what each roll is for."""

from companion.games import Label


class Record(Label):
    HOUR_REACHED = "Hour reached"
    GHOSTS_BEATEN = "Ghosts beaten"


class Purpose(Label):
    THE_STARTING_CHIPS = "the starting chips"
    THIS_TURNS_CHIPS = "this turn’s chips"
    THE_END_OF_THE_TURN = "the end of the turn"
    THE_CRYPT_FIGHT = "the crypt fight"
    THE_PHANTASMS_RAGE = "the Phantasm’s rage"
    THE_CARNIVAL_GAME = "the carnival game"
