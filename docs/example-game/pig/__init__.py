"""Pig: roll as often as you dare, and hold before a 1 takes the turn's points away."""

from collections.abc import Container
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Literal

from pydantic import BaseModel, Field

from companion import games as kit
from companion.games import Outcome, Sentence, who


class Options(kit.Input):
    target: int = Field(100, ge=10, le=500)


class Roll(kit.Action):
    type: Literal["roll"] = "roll"
    faces: tuple[Literal["1", "2", "3", "4", "5", "6"]]


class Hold(kit.Action):
    type: Literal["hold"] = "hold"


@dataclass(frozen=True)
class State:
    target: int
    scores: tuple[int, ...]
    seat: int = 0
    stake: int = 0  # rolled in this turn, and not yet safe

    @property
    def is_over(self) -> bool:
        return max(self.scores) >= self.target

    def next_turn(self) -> "State":
        return replace(self, seat=(self.seat + 1) % len(self.scores), stake=0)


class View(BaseModel):
    target: int
    scores: list[int]
    seat: int
    stake: int


def roll(state: State, action: Roll) -> Outcome[State]:
    if state.is_over:
        raise kit.IllegalMoveError("The game is over.")
    name, pips = who(state.seat), int(action.faces[0])
    if pips == 1:
        return Outcome(state.next_turn(), [Sentence(f"{name} rolls 1, and scores nothing.")])
    state = replace(state, stake=state.stake + pips)
    return Outcome(state, [Sentence(f"{name} rolls {pips}, and has {state.stake} at stake.")])


def hold(state: State, action: Hold) -> Outcome[State]:
    if state.is_over or not state.stake:
        raise kit.IllegalMoveError("There is nothing at stake to hold.")
    score = state.scores[state.seat] + state.stake
    after = replace(state, scores=kit.put(state.scores, state.seat, score)).next_turn()
    return Outcome(after, [Sentence(f"{who(state.seat)} holds, and has {score}.")])


def counters(state: State) -> list[kit.Counter]:
    players = {str(seat): who(seat) for seat in range(len(state.scores))}
    return [
        kit.Counter("seat", "Whose turn", str(state.seat), choices=players),
        kit.Counter("stake", "At stake", state.stake, most=999),
        *(kit.Counter(f"scores.{seat}", "Score", n, seat, most=999) for seat, n in enumerate(state.scores)),
    ]


def adjust(state: State, action: kit.Adjust) -> Outcome[State]:
    values = {each.key: each.value for each in counters(state)} | action.checked(counters(state))
    seat, stake, *scores = map(int, values.values())
    after = replace(state, seat=seat, stake=stake, scores=tuple(scores))
    changes = kit.Counter.changes(counters(state), counters(after))
    return Outcome(after, [Sentence("Matched the table."), *changes])


class Pig(kit.Game[Options, State, View]):
    name = "pig"
    title = "Pig"
    players = range(2, 7)
    dice = (kit.PIP_DIE,)
    options_model = Options
    view_model = View
    moves = MappingProxyType({Roll: roll, Hold: hold, kit.Adjust: adjust})
    counters = staticmethod(counters)

    def start(self, players: int, options: Options) -> Outcome[State]:
        return Outcome(State(options.target, (0,) * players), [Sentence(f"First to {options.target} wins.")])

    def prompt(self, state: State) -> kit.Prompt:
        if state.is_over:
            return kit.Prompt("over", Sentence("The game is over."))
        words = f"{who(state.seat)}: {'roll again, or hold' if state.stake else 'roll the die'}."
        throw = kit.Awaited(kit.PIP_DIE.name, 1, state.seat, "this turn", purpose_id="turn")
        return kit.Prompt(f"turn/{state.seat}", Sentence(words), throw)

    def view(self, state: State, open_seats: Container[int]) -> View:
        return View(target=state.target, scores=list(state.scores), seat=state.seat, stake=state.stake)

    def standings(self, state: State) -> list[kit.Standing] | None:
        sheets = [[kit.Line("Points", "", score)] for score in state.scores]
        return kit.standings_of(kit.ranked(sheets)) if state.is_over else None

    def button_actions(self, state: State) -> list[kit.ButtonAction]:
        return [kit.ButtonAction("confirm", "Hold", Hold())] if state.stake else []
