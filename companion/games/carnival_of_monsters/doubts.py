"""Danger checks, loans and trophies that a correction has left in doubt."""

from collections.abc import Iterator

from companion.games import Adjust, Outcome, Question, Sentence, Suggestion, some, who

from .actions import Danger, Holdings, Recount
from .state import Phase, Season, State


def ask_for_recount(state: State, action: Recount) -> Outcome[State]:
    state = state.with_player(action.seat, doubtful_loans=min(action.cards, state.player(action.seat).loans))
    return Outcome(state, [Sentence(f"{who(action.seat)}’s loan cards need a recount.")])


def _silences(number: int, season: Season) -> Iterator[Question]:
    """Those who were told that they need not tap are asked, once that may no longer be true."""
    step = f"{number}/{Phase.DANGER}"
    for seat, showing in enumerate(season.showings):
        if (check := showing.reckoning) is None:
            continue
        hunters = (season.royal_hunters or 0) + check.staff_hunters
        if showing.danger is None and showing.safe_up_to > hunters:
            text = f"{who(seat)} had {some(hunters, 'hunter')} in season {number}. How many danger symbols?"
            answer = Suggestion("That many", Danger(seat=seat, symbols=hunters), ("symbols",), step)
            yield Question(f"danger-{number}-{seat}", seat, Sentence(text), [answer])
        if showing.unsaid:
            held = Holdings(seat=seat, staff_hunters=check.staff_hunters, tokens=showing.tokens_held)
            answer = Suggestion("That is it", held, ("staff_hunters", "tokens"), step)
            text = f"Which hunters had {who(seat)} at the danger check of season {number}?"
            yield Question(f"hunters-{number}-{seat}", seat, Sentence(text), [answer])


def questions(state: State) -> Iterator[Question]:
    for seat, player in enumerate(state.players):
        if player.doubtful_loans:
            late = some(player.doubtful_loans, "loan")
            text = f"Did {who(seat)}’s last count already hold the {late} for that fine?"
            counts = {"Yes": max(0, player.loans - player.doubtful_loans), "No": player.loans}
            answers = [
                Suggestion(
                    f"{word}: {some(loans, 'loan')} in all", Adjust(values={f"seats.{seat}.loans": loans})
                )
                for word, loans in counts.items()
            ]
            yield Question(f"loans-{seat}", seat, Sentence(text), answers)
    for number, season in enumerate(state.seasons, 1):
        yield from _silences(number, season)
        if season.is_trophy_open:
            winners = {str(seat): who(seat) for seat in state.seats} | {"none": "Nobody"}
            answers = [
                Suggestion(name, Adjust(values={f"seasons.{number}.trophy": v}))
                for v, name in winners.items()
            ]
            yield Question(
                f"trophy-{number}", 0, Sentence(f"Who took the trophy of season {number}?"), answers
            )
