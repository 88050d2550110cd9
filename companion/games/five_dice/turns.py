"""Throwing and scoring."""

from dataclasses import replace

from companion.games import (
    IllegalMoveError,
    MalformedError,
    Outcome,
    Sentence,
    listed,
    put,
    who,
    winning_sentence,
)

from . import rules
from .actions import Roll, ScoreBox
from .state import State

_ORDINALS = ("first", "second", "third")


def no_fourth_throw(state: State) -> str:
    return f"A turn has three throws, and {who(state.seat)} has made them. Score a box first."


def roll(state: State, action: Roll) -> Outcome[State]:
    _require_playing(state)
    if state.throws == rules.THROWS:
        raise IllegalMoveError(no_fourth_throw(state))
    dice = tuple(sorted(map(int, action.faces)))
    told = f"{who(state.seat)}’s {_ORDINALS[state.throws]} throw: {' '.join(map(str, dice))}."
    return Outcome(replace(state, throws=state.throws + 1, dice=dice), [Sentence(told)])


def score(state: State, action: ScoreBox) -> Outcome[State]:
    box = next((box for box in state.sheet.boxes if box.id == action.box), None)
    if box is None:
        raise MalformedError(f"Only the Yatzy sheet has a box for {action.box.replace('-', ' ')}.")
    _require_playing(state)
    name, before, offers = who(state.seat), state.player, state.offers()
    if box in before.filled:
        raise IllegalMoveError(f"{name}’s box for {box} is filled already, with {before.filled[box]}.")
    if not state.dice:
        raise IllegalMoveError(f"{name} has not thrown yet.")
    if box not in offers:
        own, *others = offers
        raise IllegalMoveError(f"A further five of a kind must go in {'a lower box' if others else own}.")

    is_further = rules.is_further_five(state.sheet, before.filled, state.dice)
    jokers = before.jokers | {box} if is_further else before.jokers
    after = replace(before, filled={**before.filled, box: offers[box]}, jokers=jokers)
    earns = after.further_fives > before.further_fives
    gains = [f"{offers[box]} in {box}", *[f"{rules.FURTHER_FIVE} for a further five of a kind"] * earns]
    if bonus := rules.upper_bonus(state.sheet, after.filled) - rules.upper_bonus(state.sheet, before.filled):
        gains.append(f"the upper bonus of {bonus}")
    state = replace(state, players=put(state.players, state.seat, after)).turn_from(state.seat + 1)
    ending = [winning_sentence(state.scores())] if state.is_over else []
    return Outcome(state, [Sentence(f"{name} scores {listed(gains)}."), *ending])


def _require_playing(state: State) -> None:
    if state.is_over:
        raise IllegalMoveError("The game is over: every box is filled.")
