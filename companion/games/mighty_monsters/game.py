"""The game as the table sees it."""

from collections.abc import Container, Iterable
from types import MappingProxyType

from companion.games import (
    Action,
    ChartPoint,
    Outcome,
    Sentence,
    SheetGame,
    Stage,
    StartPlayer,
    choose_start_player,
    winning_sentence,
)

from . import actions, castle, king, ledger, questions, repair, rounds, rules, slips
from .labels import Record
from .options import Options
from .state import Player, Post, State
from .view import MightyMonstersView, view


class MightyMonsters(SheetGame[Options, State, MightyMonstersView]):
    name = "mighty-monsters"
    title = "Mighty Monsters"
    tagline = "Pair up to beat the castle’s guards, and grab the bigger share."
    menu_order = 4
    players = range(3, 7)
    bgg_id = 180785
    labels = Record
    options_model = Options
    view_model = MightyMonstersView
    own_moves = MappingProxyType(
        {
            StartPlayer: choose_start_player,
            actions.King: rounds.name_tile,
            actions.NextKing: rounds.next_round,
            actions.CheckReplacement: ledger.check_replacement,
            actions.Replace: ledger.pay_for_replacing,
            actions.Place: castle.place,
            actions.Guard: castle.turn_up,
            actions.Heal: castle.heal,
            actions.Gold: ledger.enter_gold,
        }
    )
    tile_faces = tuple(king.FACES.values())  # for the page of rules
    house_rules = MappingProxyType(
        {"ledger": "Gold ledger", "kings_rules": "The King’s New Rules", "line_up": "Guard Line-Up"}
    )

    scores = staticmethod(ledger.scores)
    doubts = staticmethod(ledger.doubts)
    instruction = staticmethod(rounds.instruction)
    buttons_in_play = staticmethod(rounds.button_actions)
    own_counters = staticmethod(repair.counters)
    in_round = staticmethod(rounds.in_round)
    adjusted = staticmethod(repair.adjusted)
    things_to_move = staticmethod(repair.things_to_move)
    recounts = staticmethod(repair.recounts)
    questions = staticmethod(questions.questions)
    cautions = staticmethod(slips.cautions)
    forgettable = staticmethod(slips.forgettable)

    def as_said(self, state: State, action: Action) -> Action:
        return slips.as_said(state, super().as_said(state, action))

    def counts(self, state: State, action: Action) -> Iterable[str]:
        return (
            [f"seats.{action.seat}.gold"]
            if isinstance(action, actions.Gold)
            else super().counts(state, action)
        )

    def start(self, players: int, options: Options) -> Outcome[State]:
        count = rules.rounds_for(players)
        state = State(
            options=options,
            players=players,
            rounds=count,
            starter=0,
            purses=(Player(rules.STARTING_GOLD),) * players,
            castle=(Post(),) * players,
            tiles=(None,) * count,
        )
        opening = f"Stack {count} king tiles. Everybody starts with {rules.STARTING_GOLD} gold."
        return Outcome(state, [Sentence(opening)])

    def view(self, state: State, open_seats: Container[int]) -> MightyMonstersView:
        return view(state, open_seats, self.progress(state), self.final_scores(state))

    def chart_point(self, state: State) -> ChartPoint | None:
        is_over = state.options.ledger and state.stage is Stage.OVER
        if state.options.secret_gold or not (is_over or ledger.is_running(state)):
            return None
        moment = "Start" if state.stage is Stage.OPENING else f"Round {state.round}"
        return ChartPoint("Gold", moment, tuple(ledger.known_gold(state, seat) or 0 for seat in state.seats))

    def result(self, state: State) -> Sentence:
        return winning_sentence(self.scores(state), "gold", "gold")

    def private_to(self, state: State, action: Action) -> int | None:
        is_secret = state.options.secret_gold and ledger.is_running(state)
        return action.seat if isinstance(action, actions.Gold | actions.Heal) and is_secret else None
