"""The game as the table sees it."""

from collections.abc import Container, Iterable, Mapping
from types import MappingProxyType

from pydantic import JsonValue

from companion.games import ChartPoint, NextRound, Outcome, ProgressRing, Sentence, SheetGame, Stage, Turn

from . import actions, missions, repair, rules, scoring, slips
from .labels import Record
from .options import Options
from .rules import Category
from .state import State, Tally
from .view import CarnivalConnectView, view


class CarnivalConnect(SheetGame[Options, State, CarnivalConnectView]):
    name = "carnival-connect"
    title = "Carnival Connect"
    tagline = "Build a funfair with each neighbour, and score your own rides."
    menu_order = 5
    players = range(2, 7)
    labels = Record
    options_model = Options
    view_model = CarnivalConnectView
    own_moves = MappingProxyType(
        {
            actions.Seating: missions.reseat,
            actions.Mission: missions.set_stars,
            actions.TakeToken: missions.take_token,
            actions.Claim: missions.claim,
            actions.Tier: missions.set_tier,
            NextRound: missions.next_round,
            actions.Rides: scoring.count_rides,
        }
    )
    any_time_moves = (actions.Seating, actions.Mission, actions.TakeToken, actions.Tier, actions.Rides)
    house_rules = MappingProxyType(
        {"stars_break_ties": "Stars count in a tie", "junior_doubles": "Junior: first ride doubled"}
    )

    scores = staticmethod(scoring.scores)
    doubts = staticmethod(scoring.doubts)
    instruction = staticmethod(missions.instruction)
    buttons_in_play = staticmethod(missions.button_actions)
    own_counters = staticmethod(repair.counters)
    adjusted = staticmethod(repair.adjusted)
    cautions = staticmethod(slips.cautions)
    forgettable = staticmethod(slips.forgettable)

    def start(self, players: int, options: Options) -> Outcome[State]:
        is_junior = options.mode != "standard"
        state = State(
            options=options,
            players=players,
            rounds=rules.DUEL_ROUNDS if players == 2 else 0,
            starter=None,
            seating=tuple(range(players)),
            cards=((Tally(),) * (2 if is_junior else 3),) * players,
            missions=(0 if is_junior else None,) * len(Category),
        )
        state = missions.seated(state, options.seating or state.seating)
        opening = f"Shuffle {rules.DECK[players]} cards, and turn up {state.mission_count} missions."
        return Outcome(state, [Sentence(opening)])

    def blanks(self, state: State) -> Iterable[str]:
        stars = [f"stars.{token.category}" for token in state.tokens if state.stars(token.category) is None]
        return stars + [
            f"{seat}.{slot}.{name}"
            for seat, card in enumerate(state.cards)
            for slot, tally in enumerate(card)
            for name in ("plain", "mascot")
            if getattr(tally, name) is None
        ]

    def view(self, state: State, open_seats: Container[int]) -> CarnivalConnectView:
        return view(state, self.progress(state), self.final_scores(state))

    def rematch_options(self, state: State, *, is_same_group: bool) -> Mapping[str, JsonValue]:
        is_reseated = is_same_group and state.seating != tuple(state.seats)
        seating: JsonValue = list(state.seating) if is_reseated else None
        return {**super().rematch_options(state, is_same_group=is_same_group), "seating": seating}

    def turn_at(self, step: str) -> Turn | None:
        """Most games of it have no rounds, and their whole play is the first."""
        return None if step == "play/1" else super().turn_at(step)

    def variant(self, options: Options) -> str | None:
        return {"junior-8": "Junior from 8", "junior-10": "Junior from 10"}.get(options.mode)

    def chart_point(self, state: State) -> ChartPoint | None:
        if state.stage not in (Stage.PLAY, Stage.OVER):
            return None
        taken = f"Token {len(state.tokens)}" if state.tokens else "Start"
        points = tuple(sum(token.points(seat) for token in state.tokens) for seat in state.seats)
        return ChartPoint(
            "Points from mission tokens", f"Round {state.round}" if state.is_duel else taken, points
        )

    def progress_ring(self, state: State) -> ProgressRing:
        """With no rounds to show, the ring fills as the tokens are taken."""
        if state.stage is Stage.PLAY and not state.is_duel:
            return ProgressRing(len(state.tokens), state.players * state.mission_count)
        return super().progress_ring(state)
