"""Bringing the companion and the table back into step."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games import Counter, IllegalMoveError, Stage, Values, listed, values_under, who

from . import missions, rules, scoring
from .rules import Category, Ride, Side
from .state import Carnival, State, Token

_NONE = "none"
_RIDES = {_NONE: "Not named"} | {ride.value: ride.label for ride in Ride}
_TIERS = {"0": "None"} | {str(tier): str(tier) for tier in rules.TIERS}


def counters(state: State) -> list[Counter]:
    found = [
        Counter(f"stars.{c}", f"Stars of the {c} mission", state.stars(c) or 0, most=rules.MOST_STARS)
        for c in Category
        if not state.is_junior
    ]
    return found + [counter for seat in state.seats for counter in _seat_counters(state, seat)]


def _seat_counters(state: State, seat: int) -> Iterator[Counter]:
    key = f"seats.{seat}."
    if not state.is_duel:
        chair = state.seating.index(seat) + 1
        yield Counter(key + "chair", "Chair, clockwise", chair, seat, least=1, most=state.players)
    for side in Side:
        for category in Category:
            token = state.token(state.carnival(seat, side), category)
            points, label = token.points(seat) if token else 0, f"{side.title()} {category} token"
            value, choices = (str(points), _TIERS) if state.is_duel else (points, None)
            yield Counter(f"{key}{side}.{category}", label, value, seat, choices=choices)
    # A scoring card is nobody else's business until the count.
    for n, tally in enumerate(() if state.stage in (Stage.OPENING, Stage.PLAY) else state.cards[seat], 1):
        label = f"Ride {n}, doubled" if state.is_doubled(n - 1) else f"Ride {n}"
        yield Counter(
            f"{key}rides.{n}.ride", label, tally.ride.value if tally.ride else _NONE, seat, choices=_RIDES
        )
        yield Counter(f"{key}rides.{n}.plain", f"Ride {n} plain tiles", tally.plain or 0, seat)
        yield Counter(f"{key}rides.{n}.mascot", f"Ride {n} mascot tiles", tally.mascot or 0, seat)


def adjusted(state: State, values: Values) -> State:
    for category, stars in values_under("stars.", values).items():
        state = state.with_stars(Category(category), int(stars))
    state = _set_tokens(state, values)
    for seat in state.seats:
        for key, value in values_under(f"seats.{seat}.rides.", values).items():
            n, name = key.split(".")
            entry = value if name != "ride" else None if value == _NONE else Ride(str(value))
            state = state.with_tally(seat, int(n) - 1, **{name: entry})
        scoring.refuse_the_impossible(state, seat)
    chairs = [int(values.get(f"seats.{seat}.chair", state.seating.index(seat) + 1)) for seat in state.seats]
    if len(set(chairs)) < len(chairs):
        raise IllegalMoveError("Two players cannot sit in one chair. Change both to swap them.")
    return missions.seated(state, sorted(state.seats, key=chairs.__getitem__))


def _set_tokens(state: State, values: Values) -> State:
    """Left and right are as they were on the screen, before any change of seating."""
    changes: dict[tuple[Carnival, Category], dict[int, int]] = {}
    for seat in state.seats:
        for side in Side:
            for category, points in values_under(f"seats.{seat}.{side}.", values).items():
                changes.setdefault((state.carnival(seat, side), Category(category)), {})[seat] = int(points)
    tokens = []
    for (carnival, category), numbers in changes.items():
        old = state.token(carnival, category) or Token(carnival, category, ())
        shares = {seat: numbers.get(seat, old.points(seat)) for seat in sorted(carnival.owners)}
        if any(shares.values()) and not all(shares.values()):
            owners = listed(map(who, shares))
            raise IllegalMoveError(
                f"A token has a number for each partner. Set the {category} one for {owners} together."
            )
        state = state.without_token(carnival, category)
        tokens += [replace(old, shares=tuple(shares.items()))] if any(shares.values()) else []
    for token in tokens:
        state = missions.with_token(state, token)
    return state
