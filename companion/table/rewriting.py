"""Who may undo or correct what, and what they are told before and after."""

from dataclasses import replace

from companion.games import Action, Counter, MalformedError, Sentence
from companion.store import Entry

from .actor import Actor
from .history import REWRITES, Change, History, to_lines, to_sentences
from .refusals import Refusal, RefusedError
from .requests import Correct, Undo, parse_action
from .snapshot import Snapshot

_FIXED = {"start": "The start of a game", "seat": "A change of seat"}


def require_own(snapshot: Snapshot, action: Action, actor: Actor) -> None:
    """Refuse an action that is private to a seat which another device holds."""
    seat = snapshot.game.private_to(snapshot.state, action)
    if seat is not None and seat in snapshot.holders and seat not in snapshot.open_seats(actor):
        raise RefusedError(
            Refusal.NOT_YOURS,
            f"That is private to {snapshot.names[seat]}. Until the final count, only their phone can do it.",
        )


def propose_rewrite(
    history: History, snapshot: Snapshot, entry: Entry, action: Undo | Correct, actor: Actor
) -> Change:
    game = history.game
    target = _target(history, action)
    origin = history.origin(target)
    require_own(snapshot, parse_action(game, history.rulings.action_of(origin)), actor)
    if isinstance(action, Correct):
        if target.type in REWRITES:
            raise RefusedError(Refusal.ILLEGAL, f"Correct entry {origin.number} itself, or undo this one.")
        if action.action.get("type") != target.type:
            raise MalformedError(f"Entry {target.number} is a {target.type}, so action.type must be too.")
        require_own(snapshot, parse_action(game, action.action), actor)

    change = history.rewrite(entry.model_copy(update={"target": target.number}))
    is_latest = target.number in (history.latest, snapshot.revision)
    if not action.confirm and (change.entry.dropped or not is_latest):
        changes = Counter.changes(snapshot.counters, game.counters(change.state))
        raise RefusedError(
            Refusal.UNCONFIRMED,
            "That is not the latest entry. Check what would change, then confirm.",
            dropped=[snapshot.told(to_sentences(history.lines(n)), actor) for n in change.entry.dropped],
            changes=[snapshot.told([sentence], actor) for sentence in changes],
        )
    sentences = [*_account(history, change, target), *game.things_to_move(history.state, change.state)]
    return replace(change, entry=change.entry.model_copy(update={"lines": to_lines(sentences)}))


def _target(history: History, action: Undo | Correct) -> Entry:
    number = action.entry or history.latest
    if number is None:
        raise RefusedError(Refusal.ILLEGAL, "There is nothing to undo.")
    if number > len(history.entries):
        raise RefusedError(
            Refusal.UNKNOWN, f"There is no entry {number}: the log has {len(history.entries)}."
        )
    target = history.entries[number - 1]
    if target.type in _FIXED:
        raise RefusedError(Refusal.ILLEGAL, f"{_FIXED[target.type]} cannot be undone or corrected.")
    if history.rulings.is_undone(target):
        raise RefusedError(Refusal.STALE, f"Entry {number} is already undone.")
    return target


def _account(history: History, change: Change, target: Entry) -> list[Sentence]:
    origin = history.origin(target).number
    first, *rest = to_sentences(change.entry.retold.get(origin, history.lines(origin)))
    if origin in change.rulings.fallen:
        sentences = [first.after("Undone: ")]
    else:
        sentences = [first.after("Corrected: " if change.entry.type == "correct" else "Restored: "), *rest]
    if count := len(change.entry.dropped):
        sentences.append(Sentence(f"{count} later {'entry goes' if count == 1 else 'entries go'} with it."))
    return sentences
