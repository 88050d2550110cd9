"""The frozen state of a game."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar

from companion.games import IllegalMoveError, MalformedError

from .labels import Record
from .options import MyCopy, Options

_T = TypeVar("_T")


class Phase(StrEnum):
    REVEAL = "reveal"
    DRAFT = "draft"
    LAST_CALL = "last-call"
    DANGER = "danger"
    TROPHY = "trophy"
    SEASON_END = "season-end"
    COUNT = "count"
    SCORES = "scores"
    OVER = "over"


PHASE_TITLES = {
    Phase.REVEAL: "Season card",
    Phase.DRAFT: "Draft",
    Phase.LAST_CALL: "Last call",
    Phase.DANGER: "Danger check",
    Phase.TROPHY: "Trophy",
    Phase.SEASON_END: "Season’s end",
    Phase.COUNT: "Final count",
    Phase.SCORES: "The reveal",
    Phase.OVER: "Game over",
}
CARD_PLAY = (Phase.DRAFT, Phase.LAST_CALL)
"""Kept cards may be played until the dice are rolled."""
COUNTING = (Phase.COUNT, Phase.SCORES, Phase.OVER)


class Card(StrEnum):
    AERIE = "aerie"
    CAVES = "caves"
    DARKLANDS = "darklands"
    DEPTHS = "depths"
    DREAMLANDS = "dreamlands"
    ENCHANTED_FOREST = "enchanted-forest"
    DANGER = "danger"

    @property
    def label(self) -> Record:
        return Record[self.name]


@dataclass(frozen=True)
class Reckoning:
    """One player's danger check. `loans` is None while nobody has said how many crowns they hold."""

    shortfall: int  # symbols left after the Royal and staff hunters
    tokens_spent: int
    fine: int
    loans: int | None
    staff_hunters: int = 0


@dataclass(frozen=True)
class Showing:
    """What one player did in one season. None stands for not entered."""

    bonus_taken: bool = False
    danger: int | None = None
    matching_points: int | None = None
    token_limit: int | None = None
    tokens_held: int = 0  # the two `held` answers are asked only when coins stay on the table
    crowns_held: int | None = None
    may_hold_more: bool = False  # "enough" is entered as the fine itself, and says nothing of a larger one
    reckoning: Reckoning | None = None
    settled_fine: int = 0  # that was paid at the table, with nothing said of how
    safe_up_to: int = 0  # the danger symbols that silence could stand for when the check ended
    said: frozenset[str] = frozenset()  # the holdings that the player gave in this season
    unsaid: frozenset[str] = frozenset()  # those that they left as shown, and that a correction has changed


@dataclass(frozen=True)
class Season:
    showings: tuple[Showing, ...]
    card: Card | None = None
    royal_hunters: int | None = None
    faces: tuple[str, ...] = ()
    trophy: int | None = None  # the winner's seat
    is_trophy_open: bool = False  # it was won by comparing what its card, since corrected, does not compare


@dataclass(frozen=True)
class Player:
    """With coins on the table, `crowns` and `tokens` mean nothing before the final count."""

    crowns: int
    tokens: int = 0
    loans: int = 0
    untracked_loans: int = 0  # that counts have found beyond those of the checks
    doubtful_loans: int = 0  # of a late fine, which such a count may have held already
    staff_hunters: int = 0
    menagerie: tuple[int, ...] = ()  # secret, as are the goals
    goals: tuple[int, ...] = ()
    second_place_goal: bool = False
    counted: bool = False


@dataclass(frozen=True)
class State:
    options: Options
    players: tuple[Player, ...]
    seasons: tuple[Season, ...]
    number: int = 1
    phase: Phase = Phase.REVEAL
    is_cut_short: bool = False  # the count was skipped to, so some trophies may be unknown
    shown: int = 0  # categories of the scores that are revealed

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def season(self) -> Season:
        return self.seasons[self.number - 1]

    @property
    def is_bank(self) -> bool:
        return self.options.money == "bank"

    @property
    def knows_purses(self) -> bool:
        return self.is_bank or self.phase in COUNTING

    @property
    def copy(self) -> MyCopy:
        return self.options.my_copy or MyCopy()

    def player(self, seat: int) -> Player:
        if seat not in self.seats:
            raise MalformedError(f"There is no seat {seat}: this game has seats 0 to {self.seats[-1]}.")
        return self.players[seat]

    def showing(self, seat: int) -> Showing:
        self.player(seat)
        return self.season.showings[seat]

    def trophies(self, seat: int) -> int:
        return sum(season.trophy == seat for season in self.seasons)

    def with_player(self, seat: int, **changes: Any) -> "State":
        return replace(self, players=_put(self.players, seat, replace(self.player(seat), **changes)))

    def with_loans_counted(self, seat: int, loans: int) -> "State":
        player = self.player(seat)
        untracked = player.untracked_loans + loans - player.loans
        return self.with_player(seat, loans=loans, untracked_loans=untracked, doubtful_loans=0)

    def with_season(self, number: int | None = None, /, **changes: Any) -> "State":
        index = (number or self.number) - 1
        return replace(self, seasons=_put(self.seasons, index, replace(self.seasons[index], **changes)))

    def with_showing(self, seat: int, **changes: Any) -> "State":
        showing = replace(self.showing(seat), **changes)
        return self.with_season(showings=_put(self.season.showings, seat, showing))

    def require(self, rule: str, *phases: Phase) -> None:
        """Refuse, citing the rule, unless the game is in one of these phases."""
        if self.phase not in phases:
            raise IllegalMoveError(
                f"{rule} The game is at “{PHASE_TITLES[self.phase]}”. If the table is elsewhere, "
                "use Match the table."
            )


def _put(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])
