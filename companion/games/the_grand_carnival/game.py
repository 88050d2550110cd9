"""The game as the table sees it."""

from collections.abc import Container, Sequence
from dataclasses import replace
from types import MappingProxyType

from ..game import Outcome
from ..scores import Score, signed
from ..sentences import Sentence, some, who
from ..sheet_game import SheetGame, choose_start_player
from ..stages import NextRound, StartPlayer
from ..stats import Feats
from . import actions, play, repair, rules, scoring, sheets
from .options import Options
from .state import Fairground, State
from .view import GrandCarnivalView, view

_TRICKS = "Tricks learned"


class TheGrandCarnival(SheetGame[Options, State, GrandCarnivalView]):
    name = "the-grand-carnival"
    title = "The Grand Carnival"
    players = range(1, 5)
    bgg_id = 289081
    awards = MappingProxyType({_TRICKS: "Up every sleeve"})
    options_model = Options
    view_model = GrandCarnivalView
    own_moves = MappingProxyType(
        {
            StartPlayer: choose_start_player,
            NextRound: play.next_round,
            actions.Deal: play.deal,
            actions.Learn: play.learn,
            actions.Miss: play.miss,
            actions.Sheet: sheets.fill,
        }
    )
    timeless = (actions.Deal, actions.Learn, actions.Miss, actions.Sheet)
    house_rules = MappingProxyType(
        {"one_set_per_size": "One set of each size", "solo_empty_spaces": "Solo: empty spaces cost 1"}
    )

    scores = staticmethod(scoring.scores)
    doubts = staticmethod(sheets.doubts)
    instruction = staticmethod(play.instruction)
    chores_in_play = staticmethod(play.chores)
    own_counters = staticmethod(repair.counters)
    adjusted = staticmethod(repair.adjusted)

    def start(self, players: int, options: Options) -> Outcome[State]:
        state = State(
            options=options,
            players=players,
            rounds=rules.ROUNDS,
            starter=0 if players > 1 else None,
            fairgrounds=(Fairground(),) * players,
        )
        supply = rules.SUPPLY[players]
        return Outcome(state, [Sentence(f"Set out {supply} barkers and {supply} attractions of each size.")])

    def view(self, state: State, open_seats: Container[int]) -> GrandCarnivalView:
        return view(state, self.progress(state), self.final_scores(state))

    def feats(self, state: State) -> Feats:
        learned = tuple(len(state.tricks_of(seat)) for seat in state.seats)
        return replace(super().feats(state), figures={_TRICKS: learned})

    def result(self, scores: Sequence[Score]) -> Sentence:
        if len(scores) > 1:
            return super().result(scores)
        (score,) = scores
        verdict, points = "wins" if score.place == 1 else "loses", signed(some(score.total, "point"))
        return Sentence(f"{who(0)} {verdict} with {points}: {rules.solo_rank(score.total)}.")
