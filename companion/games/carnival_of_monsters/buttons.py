"""What the rig's buttons do in each phase."""

from ..game import NUMBERED, Chore
from ..sentences import who
from . import actions
from .state import Card, Phase, State

_ONWARD = {
    Phase.REVEAL: Chore("confirm", "Danger season", actions.Reveal(card=Card.DANGER)),
    Phase.DRAFT: Chore("confirm", "Last call", actions.LastCall()),
    Phase.DANGER: Chore("confirm", "On to the trophy", actions.EndCheck()),
    Phase.TROPHY: Chore("confirm", "Trophy by the totals", actions.Trophy()),
    Phase.SEASON_END: Chore("confirm", "End the season", actions.EndSeason()),
}


def chores(state: State) -> list[Chore]:
    found = [_ONWARD[state.phase]] if state.phase in _ONWARD else []
    if state.phase is Phase.REVEAL:
        found += [
            Chore(b, card.label, actions.Reveal(card=card)) for b, card in zip(NUMBERED, Card, strict=False)
        ]
    for button, seat in zip(NUMBERED, state.seats, strict=False):
        if state.phase is Phase.DRAFT and state.is_bank:
            found.append(Chore(button, f"{who(seat)} keeps a card", actions.Keep(seat=seat)))
        if state.phase is Phase.DRAFT and not state.showing(seat).bonus_taken:
            found.append(
                Chore(button, f"{who(seat)} takes the bonus", actions.Bonus(seat=seat), is_hold=True)
            )
        if state.phase is Phase.TROPHY:
            found.append(Chore(button, f"{who(seat)} takes the trophy", actions.Trophy(winner=seat)))
    played = [actions.Reveal(card=season.card) for season in state.seasons[: state.number - 1] if season.card]
    return [chore for chore in found if chore.action not in played]
