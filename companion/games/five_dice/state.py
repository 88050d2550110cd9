"""The sheets, and the turn."""

from dataclasses import dataclass, field, replace

from companion.games import Line, Score, ranked

from . import rules
from .rules import Bonus, Box, Filled, Sheet


@dataclass(frozen=True)
class Player:
    filled: Filled = field(default_factory=dict)
    jokers: frozenset[Box] = frozenset()  # the boxes that were filled with a further five of a kind
    matched_fives: int = 0  # that Match the table has added to those, or taken away

    @property
    def further_fives(self) -> int:
        """Those that earn the bonus, which they do only while the first five of a kind has its 50."""
        is_earned = self.filled.get(Box.FIVE_OF_A_KIND) == rules.FIVE_ALIKE
        return max(0, len(self.jokers) * is_earned + self.matched_fives)


@dataclass(frozen=True)
class State:
    sheet: Sheet
    players: tuple[Player, ...]
    seat: int = 0
    throws: int = 0
    dice: tuple[int, ...] = ()

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def is_over(self) -> bool:
        return not any(map(self.has_open_box, range(len(self.players))))

    @property
    def round(self) -> int:
        return min(len(self.sheet.boxes), 1 + min(len(player.filled) for player in self.players))

    def has_open_box(self, seat: int) -> bool:
        return len(self.players[seat].filled) < len(self.sheet.boxes)

    def turn_from(self, first: int) -> "State":
        """A fresh turn, for the first player from this seat on who has a box open."""
        seats = [(first + step) % len(self.players) for step in range(len(self.players))]
        return replace(self, seat=next(filter(self.has_open_box, seats), seats[0]), throws=0, dice=())

    def offers(self) -> dict[Box, int]:
        """What the dice would score in each box that they may go in."""
        if not self.dice:
            return {}
        filled = self.player.filled
        is_joker = rules.is_further_five(self.sheet, filled, self.dice)
        boxes = rules.allowed_boxes(self.sheet, filled, self.dice)
        return {box: rules.points(self.sheet, box, self.dice, is_joker=is_joker) for box in boxes}

    def scores(self) -> list[Score]:
        """As the sheets stand, best first."""
        return ranked([self._lines(player) for player in self.players])

    def _lines(self, player: Player) -> list[Line]:
        lines = [Line(box, "", player.filled.get(box, 0)) for box in self.sheet.boxes]
        lines.insert(len(rules.UPPER), Line(Bonus.UPPER, "", rules.upper_bonus(self.sheet, player.filled)))
        further = Line.times(Bonus.FURTHER_FIVES, player.further_fives, rules.FURTHER_FIVE)
        return [*lines, further] if self.sheet.is_thirteen else lines
