"""Bringing the companion and the table back into step."""

from collections.abc import Iterator

from companion.games import Counter, IllegalMoveError, Values, values_under

from . import sheets
from .play import with_hold
from .rules import Size
from .state import LABELS, Hold, Offer, State
from .trade import CARDS, Trick

_NONE = "none"
_TRICKS = {_NONE: "Not named"} | {trick.value: card.name for trick, card in CARDS.items()}
_HOLDS = {Hold.OPEN.value: "Not learned", Hold.LEARNED.value: "Learned", Hold.MISSED.value: "Shut out"}
_YES_OR_NO = {"no": "No", "yes": "Yes"}


def counters(state: State) -> list[Counter]:
    found = [
        Counter(f"tricks.{n}", f"Trick {n}", offer.trick.value if offer else _NONE, choices=_TRICKS)
        for n, offer in enumerate(state.offers, 1)
    ]
    return found + [counter for seat in state.seats for counter in _seat_counters(state, seat)]


def _seat_counters(state: State, seat: int) -> Iterator[Counter]:
    own, key = state.fairgrounds[seat], f"seats.{seat}."
    for n, offer in enumerate(state.offers, 1):
        if offer:
            hold = (
                Hold.LEARNED if seat in offer.learned else Hold.MISSED if seat in offer.missed else Hold.OPEN
            )
            yield Counter(f"{key}tricks.{n}", CARDS[offer.trick].name, hold.value, seat, choices=_HOLDS)
    for name in sheets.questions(state, seat):
        if name in LABELS:
            yield Counter(key + name, LABELS[name], own.number(name), seat)
    for size in Size if Trick.POCKETS in state.tricks_of(seat) else ():
        answer = "yes" if size in (own.ticketless or ()) else "no"
        yield Counter(f"{key}ticketless.{size}", f"Ticketless {size}", answer, seat, choices=_YES_OR_NO)


def adjusted(state: State, values: Values) -> State:
    for n, trick in values_under("tricks.", values).items():
        state = state.with_offer(int(n) - 1, _renamed(state.offers[int(n) - 1], str(trick)))
    named = [offer.trick for offer in state.offers if offer]
    if len(set(named)) < len(named):
        raise IllegalMoveError("There is one card of each trick, so the three must differ.")
    holds = [
        (Hold(str(hold)), seat, int(n) - 1)
        for seat in state.seats
        for n, hold in values_under(f"seats.{seat}.tricks.", values).items()
    ]
    # A trick can be missed only once somebody has learned it.
    for hold, seat, slot in sorted(holds, key=lambda each: each[0] is not Hold.LEARNED):
        if offer := state.offers[slot]:
            state = state.with_offer(slot, with_hold(offer, seat, hold, state.round))
    for seat in state.seats:
        state = _set_seat(state, seat, values_under(f"seats.{seat}.", values))
    return state


def _renamed(offer: Offer | None, trick: str) -> Offer | None:
    """Those who learned a wrongly named trick have learned the right one."""
    if trick == _NONE:
        return None
    return Offer(Trick(trick), offer.learned, offer.missed, offer.since) if offer else Offer(Trick(trick))


def _set_seat(state: State, seat: int, own: Values) -> State:
    if answers := values_under("ticketless.", own):
        kept = (state.fairgrounds[seat].ticketless or frozenset()) - answers.keys()
        state = state.with_fairground(
            seat, ticketless=kept | {Size(s) for s in answers if answers[s] == "yes"}
        )
    state = state.with_fairground(seat, **{name: own[name] for name in LABELS if name in own})
    sheets.refuse_the_impossible(state, seat, own)
    return state
