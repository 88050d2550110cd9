"""Bringing the companion and the table back into step."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce

from pydantic import JsonValue

from companion.games import Action, Adjust, Counter, IllegalMoveError, Outcome, Sentence, listed, some, who

from . import rules
from .actions import MOST_LARGE, MOST_SMALL, CheckCopy, EndSeason, Loans, Sheet
from .danger import crowns_moved, refund, settle, verdict
from .options import MyCopy
from .state import CARD_PLAY, PHASE_TITLES, Card, Phase, State

_NONE = "none"
_COUNTED = {"loans": "loan card", "crowns": "crown", "tokens": "hunter token"}
_REVEALED = (Phase.SCORES, Phase.OVER)
_Values = Mapping[str, int | str]


def counters(state: State) -> list[Counter]:
    # The game ends through the reveal alone, so that no adjustment gives a secret away.
    phases = {p.value: title for p, title in PHASE_TITLES.items() if p is state.phase or p not in _REVEALED}
    cards = {_NONE: "Not turned up"} | {card.value: card.label for card in Card}
    rolls = {_NONE: "Not rolled"} | {str(n): str(n) for n in range(2 * rules.HUNTER_DICE + 1)}
    winners = {_NONE: "Nobody"} | {str(seat): who(seat) for seat in state.seats}
    found = [
        Counter("season", "Season", state.number, least=1, most=rules.SEASONS),
        Counter("phase", "Phase", state.phase.value, choices=phases),
        Counter("royal_hunters", "Royal Hunters", _choice(state.season.royal_hunters), choices=rolls),
    ]
    for n, season in enumerate(state.seasons, 1):
        found.append(Counter(f"seasons.{n}.card", f"Season {n} card", _choice(season.card), choices=cards))
        trophy = _choice(season.trophy)
        found.append(Counter(f"seasons.{n}.trophy", f"Season {n} trophy", trophy, choices=winners))
    return found + [counter for seat in state.seats for counter in _seat_counters(state, seat)]


def _seat_counters(state: State, seat: int) -> Iterator[Counter]:
    player, showing, key = state.player(seat), state.showing(seat), f"seats.{seat}."
    if state.knows_purses:
        yield Counter(key + "crowns", "Crowns", player.crowns, seat, most=MOST_LARGE)
        yield Counter(key + "tokens", "Hunter tokens", player.tokens, seat)
    yield Counter(key + "loans", "Loans", player.loans, seat)
    yield Counter(key + "staff_hunters", "Staff hunters", player.staff_hunters, seat)
    yield Counter(key + "danger", "Danger symbols", showing.danger or 0, seat)
    yield Counter(
        key + "matching_points", "Matching points", showing.matching_points or 0, seat, most=MOST_LARGE
    )
    bonus = "taken" if showing.bonus_taken else "open"
    yield Counter(key + "bonus", "Season bonus", bonus, seat, choices={"open": "Not taken", "taken": "Taken"})


def adjust(before: State, action: Adjust) -> Outcome[State]:
    values = action.checked(counters(before))
    state = _set_roll(_set_seasons(before, values), values)
    verdicts = []
    for seat in state.seats:
        earlier = state.showing(seat).reckoning
        state = _set_seat(state, seat, values)
        if state.showing(seat).reckoning not in (earlier, None):
            verdicts.append(verdict(state, seat))
    changes = Counter.changes(counters(before), counters(state)) or [Sentence("Nothing differed.")]
    return Outcome(state, [Sentence("Matched the table."), *changes, *verdicts])


def _set_seasons(state: State, values: _Values) -> State:
    phase = Phase(str(values.get("phase", state.phase)))
    state = replace(state, number=int(values.get("season", state.number)), phase=phase)
    for n in range(1, rules.SEASONS + 1):
        if card := values.get(f"seasons.{n}.card"):
            state = state.with_season(n, card=None if card == _NONE else Card(str(card)))
        if winner := values.get(f"seasons.{n}.trophy"):
            state = state.with_season(
                n, trophy=None if winner == _NONE else int(winner), is_trophy_open=False
            )
    return state


def _set_roll(state: State, values: _Values) -> State:
    royal = values.get("royal_hunters")
    if state.phase in (Phase.REVEAL, *CARD_PLAY):
        if royal not in (None, _NONE):
            raise IllegalMoveError("The dice are not rolled yet in that phase. Set it to Danger check too.")
        royal = _NONE if "phase" in values else royal
    if royal == _NONE:
        state = reduce(refund, state.seats, state).with_season(royal_hunters=None, faces=())
    elif royal is not None and int(royal) != state.season.royal_hunters:
        state = state.with_season(royal_hunters=int(royal), faces=())
    if state.phase is Phase.DANGER and state.season.royal_hunters is None:
        raise IllegalMoveError("The danger check needs the Royal Hunters. Set them too, or choose Last call.")
    return state


def _set_seat(state: State, seat: int, values: _Values) -> State:
    prefix = f"seats.{seat}."
    own = {key.removeprefix(prefix): value for key, value in values.items() if key.startswith(prefix)}

    def given(*names: str) -> dict[str, int | str]:
        return {name: own[name] for name in names if name in own}

    state = state.with_showing(seat, **given("danger", "matching_points"))
    state = state.with_player(seat, **given("staff_hunters"))
    if "bonus" in own:
        state = state.with_showing(seat, bonus_taken=own["bonus"] == "taken")
    if state.phase in (Phase.DANGER, Phase.TROPHY, Phase.SEASON_END) and (
        given("danger", "staff_hunters") or "royal_hunters" in values
    ):
        state = settle(state, seat)
    # The purse comes last: what lies on the table beats what the check works out.
    state = state.with_loans_counted(seat, int(own["loans"])) if "loans" in own else state
    return state.with_player(seat, **given("crowns", "tokens"))


def check_copy(state: State, action: CheckCopy) -> Outcome[State]:
    copy = MyCopy(second_place_points=action.second_place_points)
    state = replace(state, options=state.options.model_copy(update={"my_copy": copy}))
    return Outcome(
        state, [Sentence(f"In this copy the second-place goal is worth {copy.second_place_points}.")]
    )


def things_to_move(before: State, after: State) -> list[Sentence]:
    sentences = []
    for seat in after.seats:
        old, new = _handed_out(before, seat), _handed_out(after, seat)
        moves = [
            f"{verb} {listed(things)}"
            for verb, sign in [("takes", 1), ("returns", -1)]
            if (things := [some(n, noun) for noun in new if (n := sign * (new[noun] - old[noun])) > 0])
        ]
        if moves:
            sentences.append(Sentence(f"On the table, {who(seat)} {', and '.join(moves)}."))
    return sentences


def counts(state: State, action: Action) -> list[str]:
    match action:
        case Loans(seat=seat):
            return [f"seats.{seat}.loans"]
        case Sheet(seat=seat):
            return [f"seats.{seat}.{name}" for name in _COUNTED if getattr(action, name) is not None]
        case EndSeason() if (
            not state.is_bank
        ):  # its screen shows the loans, and those that are right get no tap
            return [f"seats.{seat}.loans" for seat in state.seats]
    return []


def recounts(before: State, after: State) -> list[Action]:
    """A count of loan cards, crowns or tokens was made before those things were moved."""
    values: dict[str, JsonValue] = {}
    for seat in () if after.is_bank else after.seats:
        old, new = _handed_out(before, seat), _handed_out(after, seat)
        is_counted = after.knows_purses and before.player(seat).counted and after.player(seat).counted
        for name, noun in list(_COUNTED.items())[: len(_COUNTED) if is_counted else 1]:
            due = max(0, getattr(before.player(seat), name) + new[noun] - old[noun])
            if new[noun] != old[noun] and due != getattr(after.player(seat), name):
                values[f"seats.{seat}.{name}"] = min(due, MOST_LARGE if name == "crowns" else MOST_SMALL)
    return [Adjust(values=values)] if values else []


def _handed_out(state: State, seat: int) -> dict[str, int]:
    """The net of all that the companion has told a player to take from the supply or return to it."""
    things = {"trophy card": state.trophies(seat)}
    if state.is_bank:
        return things
    showings = [season.showings[seat] for season in state.seasons]
    checks = [showing.reckoning for showing in showings if showing.reckoning]
    bonuses = rules.SEASON_BONUS * sum(showing.bonus_taken for showing in showings)
    return things | {
        "loan card": sum(check.loans or 0 for check in checks),
        "crown": bonuses + sum(map(crowns_moved, checks)),
        "hunter token": -sum(check.tokens_spent for check in checks),
    }


def _choice(value: int | Card | None) -> str:
    return _NONE if value is None else str(value)
