"""Bringing the companion and the table back into step."""

from companion.games import Counter, Sentence, Stage, Values, who

from .actions import MOST_GOLD
from .fights import account, is_settled
from .king import FACES, Tile
from .ledger import known_gold, with_gold
from .state import State

_NONE = "none"
_TILES = {_NONE: "None"} | {tile.value: f"{face.subject}: {face.effect}" for tile, face in FACES.items()}


def counters(state: State) -> list[Counter]:
    found = [Counter("tile", "King tile", state.tile.value if state.tile else _NONE, choices=_TILES)]
    is_known = state.options.ledger or state.stage not in (Stage.OPENING, Stage.PLAY)
    if state.options.secret_gold or not is_known:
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


def things_to_move(before: State, after: State) -> list[Sentence]:
    """Coins change hands once the net figures of a round stand, so a change to those has to be made good."""
    if before.round != after.round or not (is_settled(before) and is_settled(after)):
        return []
    return [
        Sentence(f"On the table, {who(seat)} {'takes' if more > 0 else 'returns'} {abs(more)} gold.")
        for seat in after.seats
        if (more := account(after, seat).net - account(before, seat).net)
    ]
