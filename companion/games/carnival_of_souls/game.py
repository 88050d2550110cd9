"""The game as the table sees it."""

from collections.abc import Container, Mapping, Sequence
from types import MappingProxyType

from pydantic import JsonValue

from companion.games import (
    Action,
    Adjust,
    ButtonAction,
    ChartPoint,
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
    overruled,
)

from . import actions, artifacts, debts, missed, moments, offers, prompts, records, repair, rolls, rules
from .challenges import challenge
from .dice import FATE, FATE_ART, FORTUNE, FORTUNE_ART
from .labels import Record
from .options import MyCopy, Options
from .state import Ending, Errand, Phase, Player, State
from .view import SoulsView, view


class CarnivalOfSouls(Game[Options, State, SoulsView]):
    name = "carnival-of-souls"
    title = "Carnival of Souls"
    tagline = "Together, beat six ghosts before the dice bring midnight."
    menu_order = 2
    players = range(1, 6)
    dice = (FORTUNE, FATE)
    dice_art = (FORTUNE_ART, FATE_ART)
    is_cooperative = True
    labels = Record
    options_model = Options
    view_model = SoulsView
    moves = MappingProxyType(
        {
            actions.Roll: rolls.roll,
            actions.SkipRolls: rolls.skip_rolls,
            actions.Hunt: challenge,
            actions.OpenDoor: challenge,
            actions.Converse: challenge,
            actions.SearchGrave: challenge,
            actions.Appease: challenge,
            actions.Stake: challenge,
            actions.Fight: challenge,
            actions.DoorCard: rolls.door_card,
            actions.Gamble: rolls.gamble,
            actions.Settle: debts.settle,
            actions.CatchUp: missed.catch_up,
            actions.Forfeit: debts.forfeit,
            actions.GhostCard: artifacts.ghost_card,
            actions.ArtifactCard: artifacts.artifact_card,
            actions.CancelHour: artifacts.cancel_hour,
            actions.SwapChip: artifacts.swap_chip,
            actions.NoteArtifact: artifacts.note_artifact,
            actions.GiveChip: artifacts.give_chip,
            actions.CheckCopy: repair.check_copy,
            Adjust: repair.adjust,
        }
    )

    def start(self, players: int, options: Options) -> Outcome[State]:
        state = State((Player(),) * players, tuple(options.ring), options.track_chips, options.my_copy)
        return state.told(f"It is noon, and every Guardian has {rules.STARTING_HEALTH} health.")

    def prompt(self, state: State) -> Prompt:
        return prompts.prompt(state)

    def view(self, state: State, open_seats: Container[int]) -> SoulsView:
        return view(state)

    def counters(self, state: State) -> Sequence[Counter]:
        return repair.counters(state)

    def standings(self, state: State) -> Sequence[Standing] | None:
        """All share one result, the fallen too. In a lost game the ghosts have first place."""
        if state.ending is None:
            return None
        place = 1 if state.ending is Ending.WON else 2
        return [Standing(seat, place, state.ghosts_beaten) for seat in state.seats]

    def still_fits(self, state: State, action: Action, step: str) -> bool:
        # Within a turn, each action's own rule says where it belongs.
        return isinstance(
            action, actions.CheckCopy | actions.NoteArtifact | actions.ArtifactCard | actions.CatchUp
        ) or step.startswith(f"{state.turn}/" if step.endswith("/over") else f"{state.turn}/{state.seat}/")

    def things_to_move(self, before: State, after: State) -> Sequence[Sentence]:
        return repair.things_to_move(before, after)

    def as_said(self, state: State, action: Action) -> Action:
        """What was done at the table stays done, even if a correction leaves a hand too short for it."""
        return overruled(action)

    def passed_over(self, state: State) -> State | None:
        return missed.passed_over(state)

    def questions(self, state: State) -> Sequence[Question]:
        return missed.questions(state)

    def forgettable(self, state: State) -> Sequence[Suggestion]:
        return offers.forgettable(state)

    def rematch_options(self, state: State, *, is_same_group: bool) -> Mapping[str, JsonValue]:
        return {"ring": list(state.ring), "track_chips": state.tracks_chips}

    def my_copy(self, state: State) -> MyCopy | None:
        return state.my_copy

    def button_actions(self, state: State) -> Sequence[ButtonAction]:
        return offers.button_actions(state)

    def progress_ring(self, state: State) -> ProgressRing:
        return ProgressRing(state.hour, rules.MIDNIGHT, state.is_night)

    def uses(self, state: State, die: str) -> Sequence[Use]:
        return offers.uses(state, die)

    def is_due_later(self, state: State, die: str) -> bool:
        """Before a turn has begun, Fate is somebody toying with the die, and must not end that turn."""
        if die != FATE.name or state.phase is Phase.START:
            return False
        if state.turn > 1 and state.phase is Phase.FORTUNE and state.rolls_left == rules.ROLLS_PER_TURN:
            return False
        return state.interlude.errand is not Errand.RAGE if state.interlude else state.phase is Phase.FORTUNE

    def needs_confirmation(self, before: State, after: State) -> bool:
        return after.ending is not None or after.living != before.living

    def turn_at(self, step: str) -> Turn:
        return moments.turn_at(step)

    def moments(self, before: State, after: State) -> Sequence[Moment]:
        return list(moments.moments(before, after))

    def stats(self, state: State) -> GameStats:
        return records.stats(state)

    def chart_point(self, state: State) -> ChartPoint:
        return records.chart_point(state)
