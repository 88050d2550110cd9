"""Bringing the companion and the table back into step."""

from pydantic import JsonValue

from companion.games import Action, Adjust, Counter, Sentence, Stage, Values, who

from .actions import MOST_GOLD, Gold
from .fights import settled_nets
from .king import FACES, Tile
from .ledger import known_gold, unexplained_gold, with_gold
from .state import State

_NONE = "none"
_TILES = {_NONE: "None"} | {tile.value: f"{face.subject}: {face.effect}" for tile, face in FACES.items()}


def counters(state: State) -> list[Counter]:
    found = [Counter("tile", "King tile", state.tile.value if state.tile else _NONE, choices=_TILES)]
    is_known = state.options.ledger or state.stage not in (Stage.OPENING, Stage.PLAY)
    if (state.options.secret_gold and state.stage is not Stage.OVER) or not is_known:
        return found
    return found + [
        Counter(f"seats.{seat}.gold", "Gold", known_gold(state, seat) or 0, seat, most=MOST_GOLD)
        for seat in state.seats
    ]


def adjusted(state: State, values: Values) -> State:
    if tile := values.get("tile"):
        state = state.with_tile(None if tile == _NONE else Tile(str(tile)))
    for seat in state.seats:
        if (amount := values.get(f"seats.{seat}.gold")) is not None:
            state = with_gold(state, seat, int(amount))
    return state


def _owed(before: State, after: State) -> list[int]:
    """Coins change hands once the net figures of a round stand, so a change to those has to be made good.

    If it is just what a count had found the ledger to be out by, the table was right all along.
    """
    old, new = settled_nets(before), settled_nets(after)
    changes = [sum(new[n][seat] - old[n][seat] for n in old.keys() & new.keys()) for seat in after.seats]
    return [
        0 if before.options.ledger and unexplained_gold(before, seat) == more else more
        for seat, more in enumerate(changes)
    ]


def things_to_move(before: State, after: State) -> list[Sentence]:
    return [
        Sentence(f"On the table, {who(seat)} {'takes' if more > 0 else 'returns'} {abs(more)} gold.")
        for seat, more in enumerate(_owed(before, after))
        if more
    ]


def recounts(before: State, after: State) -> list[Action]:
    """Gold that was counted, or set in the ledger, was counted before the coins were made good."""
    if settled_nets(before).keys() != settled_nets(after).keys():
        return []
    due = {
        seat: min(max(0, old + more), MOST_GOLD)
        for seat, more in enumerate(_owed(before, after))
        if more and (old := known_gold(before, seat)) is not None
    }
    due = {seat: amount for seat, amount in due.items() if amount != known_gold(after, seat)}
    if not after.is_revealed:
        # The table asks about a counter that a recount has changed, but secret gold is no counter.
        return [
            Gold(seat=seat, gold=amount, is_guess=after.options.secret_gold) for seat, amount in due.items()
        ]
    keys = {counter.key for counter in counters(after)}
    values: dict[str, JsonValue] = {k: n for seat, n in due.items() if (k := f"seats.{seat}.gold") in keys}
    return [Adjust(values=values)] if values else []
