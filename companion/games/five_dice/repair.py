"""Match the table: every box, the turn and its throws."""

from dataclasses import replace
from functools import cache

from companion.games import Adjust, Counter, IllegalMoveError, Outcome, Sentence, values_under, who

from . import rules
from .rules import Bonus, Box, Filled, Sheet
from .state import Player, State

_OPEN = "open"


@cache
def _choices(sheet: Sheet, box: Box) -> dict[str, str]:
    return {_OPEN: "Open"} | {str(points): str(points) for points in rules.possible_points(sheet, box)}


def counters(state: State) -> list[Counter]:
    players = {str(seat): who(seat) for seat in range(len(state.players))}
    found = [
        Counter("turn", "Whose turn", str(state.seat), choices=players),
        Counter("throws", "Throws made", state.throws, most=rules.THROWS),
    ]
    for seat, player in enumerate(state.players):
        found += [
            Counter(
                f"seats.{seat}.{box.id}",
                box.value,
                str(player.filled.get(box, _OPEN)),
                seat,
                choices=_choices(state.sheet, box),
            )
            for box in state.sheet.boxes
        ]
        if state.sheet.is_thirteen:
            label, most = Bonus.FURTHER_FIVES.value, len(state.sheet.boxes) - 1
            found.append(Counter(f"seats.{seat}.further", label, player.further_fives, seat, most=most))
    return found


def _matched(before: Player, filled: Filled, further: int | str | None) -> Player:
    """A bonus goes with the five of a kind that earned it, unless the number of bonuses is set too."""
    changed = {box for box in Box if filled.get(box) != before.filled.get(box)}
    player = Player(filled, before.jokers - changed)
    if further is not None:
        return replace(player, matched_fives=int(further) - player.further_fives)
    return replace(player, matched_fives=0 if Box.FIVE_OF_A_KIND in changed else before.matched_fives)


def adjust(before: State, action: Adjust) -> Outcome[State]:
    changed = action.checked(counters(before))
    values = {each.key: each.value for each in counters(before)} | changed
    players = []
    for seat, player in enumerate(before.players):
        own = values_under(f"seats.{seat}.", values)
        filled = {box: int(own[box.id]) for box in before.sheet.boxes if own[box.id] != _OPEN}
        players.append(_matched(player, filled, changed.get(f"seats.{seat}.further")))
    state = replace(before, players=tuple(players), seat=int(values["turn"]), throws=int(values["throws"]))
    if state.throws and not state.dice:
        raise IllegalMoveError("Enter the dice first, and then say which throw that was.")
    if not (state.throws and state.has_open_box(state.seat)):
        state = state.turn_from(state.seat)
    return Outcome(
        state, [Sentence("Matched the table."), *Counter.changes(counters(before), counters(state))]
    )
