"""What is asked before a trick is lost, and the tricks that players forget to enter."""

from collections.abc import Container

from companion.games import Action, Question, Sentence, Stage, Suggestion, listed, who

from .actions import Deal, Learn
from .sheets import misfit
from .state import State
from .trade import CARDS


def cautions(state: State, action: Action, open_seats: Container[int]) -> list[Sentence]:
    if isinstance(action, Deal) and not action.in_play:
        return [Sentence(f"{CARDS[action.trick].name} is named already. This would take it out of play.")]
    if isinstance(action, Learn) and not action.learned and action.trick in state.tricks_of(action.seat):
        return [
            Sentence(f"{who(action.seat)} has learned {CARDS[action.trick].name}. This would take it back.")
        ]
    if action.type in ("reveal", "finish") and not state.is_revealed:
        offers = filter(None, state.offers)
        if unclaimed := [CARDS[each.trick].name for each in offers if each.is_late and not each.learned]:
            return [
                Sentence(f"Nobody is ticked as having learned {listed(unclaimed)}, so nobody gains by it.")
            ]
    return []


def questions(state: State) -> list[Question]:
    """A correction after the reveal can leave attractions without a number of tickets that fits them."""
    return [
        Question(
            f"tickets-{seat}",
            seat,
            Sentence(f"How many tickets has {who(seat)}?"),
            [],
            counter=f"seats.{seat}.tickets",
        )
        for seat, own in enumerate(state.fairgrounds)
        if state.is_revealed and not state.is_solo and any(own.ticketed.values())
        if own.tickets is None or misfit(own, ["tickets"])
    ]


def forgettable(state: State) -> list[Suggestion]:
    return [
        Suggestion(f"{who(seat)} learned {CARDS[offer.trick].name}", Learn(seat=seat, trick=offer.trick))
        for offer in filter(None, state.offers)
        for seat in state.seats
        if state.stage is Stage.PLAY and seat not in offer.learned
    ]
