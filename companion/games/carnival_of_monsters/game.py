"""The game as the table sees it."""

from collections.abc import Container, Iterable, Sequence
from types import MappingProxyType

from companion.games import (
    Action,
    Adjust,
    Awaited,
    ButtonAction,
    ChartPoint,
    Count,
    Counter,
    Game,
    GameStats,
    Moment,
    Outcome,
    ProgressRing,
    Prompt,
    Question,
    Sentence,
    Standing,
    Suggestion,
    Turn,
    Use,
    listed,
    overruled,
    who,
)

from . import (
    actions,
    buttons,
    counting,
    danger,
    doubts,
    draft,
    fines,
    moments,
    records,
    repair,
    rules,
    scoring,
    seasons,
    slips,
)
from .dice import ROYAL_HUNTER, ROYAL_HUNTER_ART
from .labels import Record
from .options import MyCopy, Options
from .state import COUNTING, Phase, Player, Season, Showing, State
from .view import MonstersView, view

_INSTRUCTIONS = {
    Phase.REVEAL: "Turn up the card for season {season}.",
    Phase.DRAFT: "Draft 8 cards, passing {passing}.",
    Phase.LAST_CALL: "Last call for kept cards. Then roll the three Royal Hunter dice.",
    Phase.DANGER: "Settle the danger check.",
    Phase.TROPHY: "Award the trophy.",
    Phase.SEASON_END: "Put this season’s monsters in your menagerie.",
    Phase.COUNT: "Count up and fill in the score sheets.",
    Phase.SCORES: "Reveal the next category.",
    Phase.OVER: "The game is over.",
}


class CarnivalOfMonsters(Game[Options, State, MonstersView]):
    name = "carnival-of-monsters"
    title = "Carnival of Monsters"
    tagline = "Draft lands and monsters, and hope that the hunters cage them."
    menu_order = 1
    players = range(2, 6)
    dice = (ROYAL_HUNTER,)
    dice_art = (ROYAL_HUNTER_ART,)
    bgg_id = 231484
    awards = MappingProxyType({Record.LOANS_TAKEN: "The bank’s best friend"})
    labels = Record
    options_model = Options
    view_model = MonstersView
    moves = MappingProxyType(
        {
            actions.Reveal: seasons.reveal,
            actions.Bonus: draft.take_bonus,
            actions.Keep: draft.keep,
            actions.Hire: draft.hire,
            actions.Pay: draft.pay,
            actions.Gain: draft.gain,
            actions.LastCall: danger.last_call,
            actions.Danger: danger.enter_danger,
            actions.Roll: danger.roll,
            actions.Holdings: fines.enter_holdings,
            actions.FineSettled: fines.close_question,
            actions.SpendTokens: danger.spend_tokens,
            actions.EndCheck: danger.end_check,
            actions.Matching: seasons.enter_matching,
            actions.Trophy: seasons.award_trophy,
            actions.Loans: seasons.count_loans,
            actions.Recount: doubts.ask_for_recount,
            actions.EndSeason: seasons.end_season,
            Count: counting.go_to_count,
            actions.Sheet: counting.fill_sheet,
            actions.RevealCategory: counting.reveal_scores,
            actions.Finish: counting.reveal_scores,
            actions.CheckCopy: repair.check_copy,
            Adjust: repair.adjust,
        }
    )

    def start(self, players: int, options: Options) -> Outcome[State]:
        player = Player(crowns=rules.STARTING_CROWNS if options.money == "bank" else 0)
        state = State(options, (player,) * players, (Season((Showing(),) * players),) * rules.SEASONS)
        everybody = listed(map(who, state.seats))
        opening = f"{everybody} each start with 2 lands and {rules.STARTING_CROWNS} crowns."
        return Outcome(state, [Sentence(opening)])

    def prompt(self, state: State) -> Prompt:
        passing = rules.passing_direction(state.number)
        sentence = Sentence(_INSTRUCTIONS[state.phase].format(season=state.number, passing=passing))
        roll = Awaited(
            ROYAL_HUNTER.name,
            rules.HUNTER_DICE,
            seat=None,
            purpose=f"the danger check of season {state.number}",
            purpose_id=f"the-danger-check-of-season-{state.number}",
        )
        step = f"{state.number}/{state.phase}" + (f"/{state.shown}" if state.phase is Phase.SCORES else "")
        return Prompt(step, sentence, roll if state.phase is Phase.LAST_CALL else None)

    def view(self, state: State, open_seats: Container[int]) -> MonstersView:
        return view(state, open_seats)

    def counters(self, state: State) -> Sequence[Counter]:
        return repair.counters(state)

    def standings(self, state: State) -> Sequence[Standing] | None:
        return scoring.standings(state)

    def still_fits(self, state: State, action: Action, step: str) -> bool:
        if isinstance(action, actions.Sheet | actions.CheckCopy | actions.FineSettled | actions.Recount):
            return True
        if isinstance(action, actions.Holdings) and action.season:
            return True
        if isinstance(action, Adjust):
            return super().still_fits(state, action, step)
        # Within a season, each action's own rule says in which phases it belongs.
        return step.startswith(f"{state.number}/")

    def private_to(self, state: State, action: Action) -> int | None:
        return action.seat if isinstance(action, actions.Sheet) and state.phase not in COUNTING else None

    def things_to_move(self, before: State, after: State) -> Sequence[Sentence]:
        return repair.things_to_move(before, after)

    def as_said(self, state: State, action: Action) -> Action:
        if isinstance(action, actions.Holdings):
            return fines.as_said(state, action)
        if isinstance(action, actions.Trophy):
            return seasons.trophy_as_said(state, action)
        if isinstance(action, actions.EndCheck):
            return action.model_copy(update={"shown": action.shown or danger.shown(state)})
        names_a_card = isinstance(action, actions.Reveal | actions.EndSeason) and action.card
        return overruled(action) if names_a_card else action

    def counts(self, state: State, action: Action) -> Iterable[str]:
        return [*super().counts(state, action), *repair.counts(state, action)]

    def recounts(self, before: State, after: State) -> Sequence[Action]:
        return repair.recounts(before, after)

    def questions(self, state: State) -> Sequence[Question]:
        return [*fines.questions(state), *doubts.questions(state)]

    def cautions(self, state: State, action: Action, open_seats: Container[int]) -> Sequence[Sentence]:
        return list(slips.cautions(state, action, open_seats))

    def forgettable(self, state: State) -> Sequence[Suggestion]:
        return list(slips.forgettable(state))

    def variant(self, options: Options) -> str | None:
        return "Simplified" if options.simplified else None

    def my_copy(self, state: State) -> MyCopy | None:
        return state.options.my_copy

    def button_actions(self, state: State) -> Sequence[ButtonAction]:
        return buttons.button_actions(state)

    def progress_ring(self, state: State) -> ProgressRing:
        return ProgressRing(state.number, rules.SEASONS)

    def uses(self, state: State, die: str) -> Sequence[Use]:
        return [Use("the danger check", actions.LastCall())] if state.phase is Phase.DRAFT else []

    def turn_at(self, step: str) -> Turn:
        return moments.turn_at(step)

    def moments(self, before: State, after: State) -> Sequence[Moment]:
        return list(moments.moments(before, after))

    def stats(self, state: State) -> GameStats:
        return records.stats(state)

    def chart_point(self, state: State) -> ChartPoint | None:
        return records.chart_point(state)
