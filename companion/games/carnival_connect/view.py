"""What a phone may see. Scoring cards are entered only at the count, so nothing here is secret."""

from pydantic import BaseModel

from companion.games import Progress, Score

from . import missions, rules, scoring
from .options import Options
from .rules import Category, Ride, Side
from .state import State


class MissionView(BaseModel):
    """`tier` is what a claim is worth in this round of a two-player game."""

    category: Category
    stars: int | None
    tier: int | None


class TokenView(BaseModel):
    points: int
    partner_points: int | None


class CarnivalView(BaseModel):
    """One of a player's two carnivals. With two players it has no `partner`, and `offers` for its claims."""

    side: Side
    partner: int | None
    tokens: dict[Category, TokenView]
    offers: dict[Category, int] = {}


class TallyView(BaseModel):
    slot: int
    doubled: bool
    ride: Ride | None
    plain: int | None
    mascot: int | None


class BuilderView(BaseModel):
    seat: int
    carnivals: list[CarnivalView]
    rides: list[TallyView]
    blanks: int


class CarnivalConnectView(BaseModel):
    """Carnival Connect. `seating` is clockwise; `mission_count` of the `missions` are in play."""

    progress: Progress
    options: Options
    deck: int
    seating: list[int]
    mission_count: int
    missions: list[MissionView]
    seats: list[BuilderView]
    scores: list[Score] | None


def view(state: State, progress: Progress, scores: list[Score] | None) -> CarnivalConnectView:
    return CarnivalConnectView(
        progress=progress,
        options=state.options,
        deck=rules.DECK[state.players],
        seating=list(state.seating),
        mission_count=state.mission_count,
        missions=[
            MissionView(
                category=c,
                stars=state.stars(c),
                tier=missions.tier_on_offer(state, c) if state.is_duel else None,
            )
            for c in missions.categories(state)
        ],
        seats=[_builder(state, seat) for seat in state.seats],
        scores=scores,
    )


def _builder(state: State, seat: int) -> BuilderView:
    return BuilderView(
        seat=seat,
        carnivals=[_carnival(state, seat, side) for side in Side],
        rides=[
            TallyView(
                slot=slot + 1, doubled=state.is_doubled(slot), ride=t.ride, plain=t.plain, mascot=t.mascot
            )
            for slot, t in enumerate(state.cards[seat])
        ],
        blanks=scoring.blanks(state, seat),
    )


def _carnival(state: State, seat: int, side: Side) -> CarnivalView:
    partner = None if state.is_duel else state.neighbour(seat, side)
    tokens = {
        token.category: TokenView(
            points=token.points(seat), partner_points=None if partner is None else token.points(partner)
        )
        for token in state.tokens
        if token.carnival == state.carnival(seat, side)
    }
    carnival = state.carnival(seat, side)
    offers = {c: missions.claimed(state, carnival, c).points(seat) for c in Category if state.is_duel}
    return CarnivalView(side=side, partner=partner, tokens=tokens, offers=offers)
