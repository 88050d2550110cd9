"""The published dice."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Die:
    """A kind of die, of which a game has `count`.

    An ordinary die that shows n pips stands for `sides[n - 1]`; in a game with two kinds, `dark` says
    whether it is the dark or the light one. The rulebooks do not print the sides, so they are a guess
    until the owner has `checked` their copy.
    """

    name: str
    title: str
    faces: tuple[str, ...]
    sides: tuple[str, ...]
    count: int = 1
    dark: bool = False
    checked: bool = False

    @property
    def possible_sides(self) -> tuple[str, ...]:
        """A home-made die may have an empty side. On a die that counts, that is its 0."""
        return self.faces if "0" in self.faces else (*self.faces, "blank")


_CHIPS = ("might", "cunning", "courage", "arcana", "spirit", "luck")

ROYAL_HUNTER = Die("royal-hunter", "Royal Hunter", ("0", "1", "2"), ("0", "0", "0", "1", "1", "2"), count=3)
FORTUNE = Die("fortune", "Fortune", _CHIPS, _CHIPS)
FATE = Die(
    "fate",
    "Fate",
    ("time", "advance-1", "advance-2", "advance-3"),
    ("time", "time", "advance-1", "advance-1", "advance-2", "advance-3"),
    dark=True,
)
DICE = (ROYAL_HUNTER, FORTUNE, FATE)


def face_name(face: str) -> str:
    if face.isdigit():
        return f"{face} cage" if face == "1" else f"{face} cages"
    return face.replace("-", " ").title()
