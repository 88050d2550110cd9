"""Loans and trophies that a correction has left in doubt."""

from collections.abc import Iterator

from companion.games import Adjust, Outcome, Question, Sentence, Suggestion, some, who

from .actions import Recount
from .state import State


def ask_for_recount(state: State, action: Recount) -> Outcome[State]:
    state = state.with_player(action.seat, doubtful_loans=min(action.cards, state.player(action.seat).loans))
    return Outcome(state, [Sentence(f"{who(action.seat)}’s loan cards need a recount.")])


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
        if season.is_trophy_open:
            winners = {str(seat): who(seat) for seat in state.seats} | {"none": "Nobody"}
            answers = [
                Suggestion(name, Adjust(values={f"seasons.{number}.trophy": v}))
                for v, name in winners.items()
            ]
            yield Question(
                f"trophy-{number}", 0, Sentence(f"Who took the trophy of season {number}?"), answers
            )
