"""Bringing the companion and the table back into step."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.games import Adjust, Counter, IllegalMoveError, Outcome, Sentence, some, who

from . import rules
from .actions import MOST_CHIPS, CheckCopy
from .boards import cleared, is_cleared
from .chips import Chip, Pile, pile
from .rules import Board
from .state import Cause, Errand, Interlude, Phase, Stage, State
from .turns import clear_the_fallen

_NONE = "none"
_Values = Mapping[str, int | str]
_BOARDS = {board.value: board.label for board in Board}
_HOURS = {str(hour): rules.time_of_day(hour).capitalize() for hour in range(rules.MIDNIGHT + 1)}
_PHASES = {"start": "Starting rolls", "fortune": "Fortune rolls", "challenge": "Challenges"}
_ERRANDS = {_NONE: "None", "crypt": "Crypt fight", "rage": "Phantasm’s rage", "carnival": "Carnival game"}
_STAGES = {"threat": "Unfinished", "ghost": "Ghost turned up", "beaten": "Ghost beaten"}
_OWED = {"owed": "Still owed", "settled": "Settled"}
_KEEPERS = {"table": "On the table", "tracked": "Tracked"}
_ROLLS = {Phase.START: rules.STARTING_ROLLS, Phase.FORTUNE: rules.ROLLS_PER_TURN, Phase.CHALLENGE: 0}
_GOAL_KEYS = {
    Board.WEREWOLVES: "werewolves",
    Board.SPIDERS: "spiders",
    Board.MAUSOLEUM: "open_doors",
    Board.MIRROR: "mood",
}


def counters(state: State) -> list[Counter]:
    seats = {str(seat): who(seat) for seat in state.seats}
    errand = state.interlude.errand.value if state.interlude else _NONE
    return [
        Counter("seat", "Whose turn", str(state.seat), choices=seats),
        Counter("phase", "Phase", state.phase.value, choices=_PHASES),
        Counter("rolls_left", "Rolls for chips still to make", state.rolls_left, most=rules.STARTING_ROLLS),
        Counter("challenges", "Challenges made this turn", state.challenges, most=max(state.challenges, 2)),
        Counter("extra_roll", "Extra Fortune roll owed", errand, choices=_ERRANDS),
        *(
            Counter(f"debts.{debt.id}", f"Price of the {debt.cause}", "owed", debt.seat, choices=_OWED)
            for debt in state.debts
        ),
        *_pieces(state),
        *(
            Counter(f"ring.{place}", f"Board {place} after the werewolves", board.value, choices=_BOARDS)
            for place, board in enumerate(state.ring[1:], 1)
        ),
        Counter("chips", "Chips", "tracked" if state.tracks_chips else "table", choices=_KEEPERS),
    ]


def _pieces(state: State) -> Iterator[Counter]:
    """The counters that stand for something which lies on the table."""
    copy, holders = state.copy, {_NONE: "Nobody"} | {str(seat): who(seat) for seat in state.seats}
    yield Counter("hour", "Time marker", str(state.hour), choices=_HOURS)
    yield Counter("marker", "Advance marker", state.marker.value, choices=_BOARDS)
    for board, size in state.packs.items():
        yield Counter(board.value, board.label, size, most=rules.FULL_PACK)
    yield Counter("open_doors", "Open doors", state.open_doors, most=copy.doors)
    track = copy.steps_to_angry + copy.steps_to_happy
    yield Counter("mood", "Mirror’s steps from Angry", state.mood + copy.steps_to_angry, most=track)
    yield Counter("bones", "Consecrated bones", state.bones, most=rules.BONES)
    yield from _pile_counters("rage.", "{} on the Phantasm", state.rage)
    yield from _pile_counters("stakes.", "{} on the carnival", state.stakes)
    for board, haunt in state.haunts.items():
        yield Counter(f"boards.{board}", f"{board.label} board", haunt.stage.value, choices=_STAGES)
    for board, haunt in state.haunts.items():
        holder = _NONE if haunt.holder is None else str(haunt.holder)
        yield Counter(f"artifacts.{board}", f"Artifact of {board.phrase}", holder, choices=holders)
    for seat, player in enumerate(state.players):
        yield Counter(f"seats.{seat}.health", "Health", player.health, seat, most=9)
        if state.tracks_chips:
            yield from _pile_counters(f"seats.{seat}.", "{}", player.hand, seat)


def _pile_counters(prefix: str, label: str, chips: Pile, seat: int | None = None) -> Iterator[Counter]:
    for chip in Chip:
        yield Counter(prefix + chip, label.format(chip.label), chips.count(chip), seat, most=MOST_CHIPS)


def adjust(before: State, action: Adjust) -> Outcome[State]:
    values = action.checked(counters(before))
    settled = [debt for debt in before.debts if values.get(f"debts.{debt.id}") == "settled"]
    state = replace(before, debts=tuple(debt for debt in before.debts if debt not in settled))
    for change in (_set_ring, _set_pieces, _set_turn, _set_boards, _set_players):
        state = change(state, values)
    changes = Counter.changes(counters(before), counters(state))
    changes += [Sentence(f"{who(debt.seat)} has settled with the {debt.cause}.") for debt in settled]
    return Outcome(state, [Sentence("Matched the table."), *(changes or [Sentence("Nothing differed.")])])


def _set_ring(state: State, values: _Values) -> State:
    ring = tuple(Board(str(values.get(f"ring.{place}", board))) for place, board in enumerate(state.ring))
    if missing := [board.phrase for board in Board if board not in ring]:
        raise IllegalMoveError(f"The ring has each board once, and this would leave out {missing[0]}.")
    return replace(state, ring=ring, marker=Board(str(values.get("marker", state.marker))))


def _set_pieces(state: State, values: _Values) -> State:
    hour, stakes = int(values.get("hour", state.hour)), _set_pile(state.stakes, "stakes.", values)
    angry, sets_rage = state.copy.steps_to_angry, any(key.startswith("rage.") for key in values)
    return replace(
        state,
        hour=hour,
        hour_is_fresh=state.hour_is_fresh and hour == state.hour,
        packs={board: int(values.get(board, size)) for board, size in state.packs.items()},
        open_doors=int(values.get("open_doors", state.open_doors)),
        mood=int(values.get("mood", state.mood + angry)) - angry,
        bones=int(values.get("bones", state.bones)),
        rage=_set_pile(state.rage, "rage.", values),
        missed=tuple(each for each in state.missed if each.errand is not Errand.RAGE or not sets_rage),
        stakes=stakes,
        forfeits=state.forfeits if stakes == state.stakes else 0,
    )


def _set_pile(chips: Pile, prefix: str, values: _Values) -> Pile:
    return pile(*([chip] * int(values.get(prefix + chip, chips.count(chip))) for chip in Chip))


def _set_turn(state: State, values: _Values) -> State:
    """Another seat or phase begins afresh, but for what is given with it."""
    seat, phase = int(values.get("seat", state.seat)), Phase(str(values.get("phase", state.phase)))
    if (seat, phase) != (state.seat, state.phase):
        turn = state.turn + (phase is not Phase.START and (seat != state.seat or not state.turn))
        state = replace(state.without_free_fights(), turn=turn, seat=seat, phase=phase, interlude=None)
        state = replace(state, rolls_left=_ROLLS[phase], challenges=0)
    rolls = int(values.get("rolls_left", state.rolls_left))
    if phase is not Phase.START:
        phase = Phase.FORTUNE if rolls else Phase.CHALLENGE
    elif not rolls:
        raise IllegalMoveError("With no starting roll left to make, set the phase to Fortune rolls.")
    challenges = int(values.get("challenges", state.challenges))
    state = replace(state, phase=phase, rolls_left=rolls, challenges=challenges)
    errand = values.get("extra_roll")
    if errand is None or (state.interlude and state.interlude.errand == errand):
        return state
    if errand == _NONE:
        return replace(state, interlude=None)
    return replace(state, interlude=Interlude(Errand(str(errand)), seat, None if errand == "crypt" else 1))


def _set_boards(state: State, values: _Values) -> State:
    """A board's stage and its counter follow each other, whichever of them is set."""
    for board in Board:
        stage, counter = values.get(f"boards.{board}"), _GOAL_KEYS.get(board)
        is_short = counter in values and not is_cleared(state, board)
        if board is Board.PHANTASM:
            is_short = "bones" in values and state.bones < rules.BONES and stage is None
        if stage is not None and (is_cleared(state, board) if stage == Stage.THREAT else is_short):
            raise IllegalMoveError(
                f"The count for {board.phrase} does not fit “{_STAGES[str(stage)]}”. Set both to match."
            )
        if (stage := Stage.THREAT if is_short else stage) not in (None, state.haunts[board].stage):
            state = state.with_haunt(board, stage=Stage(str(stage)), free_for=None, holder=None)
        if holder := values.get(f"artifacts.{board}"):
            state = state.with_haunt(board, holder=None if holder == _NONE else int(holder))
    return _reconciled(state)


def _set_players(state: State, values: _Values) -> State:
    for seat, player in enumerate(state.players):
        health = int(values.get(f"seats.{seat}.health", player.health))
        state = state.with_player(seat, health=health, hand=_set_pile(player.hand, f"seats.{seat}.", values))
    if values.get("chips") == "table":
        players = tuple(replace(player, hand=()) for player in state.players)
        debts = tuple(debt for debt in state.debts if debt.cause is not Cause.ZOMBIES)
        state = replace(state, players=players, debts=debts, tracks_chips=False)
    return clear_the_fallen(
        replace(state, tracks_chips=state.tracks_chips or values.get("chips") == "tracked")
    )


def _reconciled(state: State) -> State:
    for board in Board:
        if is_cleared(state, board) and not state.is_finished(board):
            state = state.with_haunt(board, stage=Stage.GHOST)
        if state.is_finished(board):
            state = cleared(state, board)
    return state


def check_copy(before: State, action: CheckCopy) -> Outcome[State]:
    copy = before.copy.model_copy(update=action.model_dump(exclude_unset=True, exclude={"type"}))
    if copy.doors < before.open_doors and not before.is_finished(Board.MAUSOLEUM):
        raise IllegalMoveError(f"{before.open_doors} doors are open, so there are more than {copy.doors}.")
    state = replace(before, my_copy=copy, mood=max(before.mood, -copy.steps_to_angry))
    for board in (Board.MAUSOLEUM, Board.MIRROR):  # a placeholder may have turned its ghost up too soon
        if state.haunts[board].stage is Stage.GHOST and not is_cleared(state, board):
            state = state.with_haunt(board, stage=Stage.THREAT, free_for=None)
    state = _reconciled(state)
    mirror = f"{some(copy.steps_to_angry, 'step')} from Angry and {copy.steps_to_happy} from Happy"
    return state.told(
        f"In this copy dusk is at {rules.time_of_day(copy.dusk)}, the mirror starts {mirror}, "
        f"and the mausoleum has {some(copy.doors, 'door')}."
    )


def things_to_move(before: State, after: State) -> list[Sentence]:
    if before.copy != after.copy:  # the mirror's steps are then counted from elsewhere, and nothing has moved
        before = replace(before, my_copy=after.my_copy)
    changes = Counter.changes(list(_pieces(before)), list(_pieces(after)))
    return [Sentence("Set the table to match."), *changes] if changes else []
