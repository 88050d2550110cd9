"""Changing a pad that is in use."""

from dataclasses import replace

from companion.games import IllegalMoveError, Outcome, Sentence, Stage, quoted

from .actions import SetUp
from .options import Options
from .state import State

_AIMS = {
    "highest": "the highest score wins",
    "lowest": "the lowest score wins",
    "together": "all play together",
}


def set_up(state: State, action: SetUp) -> Outcome[State]:
    given = action.model_dump(exclude={"type"}, exclude_unset=True)
    old, new = state.options, Options(**state.options.model_dump() | given)
    if old.categories != new.categories:
        state = _with_categories(state, new.categories or [])
    if state.is_revealed and new.wins == "together" and state.won is None:
        state = replace(state, stage=Stage.COUNT)
    told = Sentence.verbatim(f"The pad is now for {new.name}, and {_AIMS[new.wins]}.")
    return Outcome(replace(state, options=new), [told])


def _with_categories(state: State, names: list[str]) -> State:
    before = state.options.categories or []
    if bool(names) != bool(before) and (any(map(any, state.rows)) or any(state.corrections)):
        raise IllegalMoveError("A pad with points on it cannot change between categories and rounds.")
    rows = dict(zip(before, state.rows, strict=False))
    for was, name in zip(before, names, strict=False):
        if was not in names and name not in before:
            rows[name] = rows.pop(was)
    if lost := [name for name, row in rows.items() if name not in names and any(row)]:
        raise IllegalMoveError(f"“{quoted(lost[0])}” has points. Blank them before you take it away.")
    is_renaming = len(names) == len(before) and all(name in rows for name in names)
    return replace(
        state,
        rows=tuple(rows.get(name, ((),) * state.players) for name in names),
        stage=state.stage if is_renaming else Stage.COUNT if names else Stage.PLAY,
    )
