"""What a player is asked before an action is saved. A script is asked only about earlier entries."""

from companion.games import Action, Adjust, Counter, Sentence, signed, who

from .actor import Actor
from .history import Change, History, to_sentences
from .refusals import Refusal, RefusedError
from .requests import Correct, Note, Rewrite, Undo, parse_action
from .snapshot import Snapshot

_FOLLOWS = "A later count changes by what is moved now. If it was right as it was, undo that recount."
_REOPENS = "The game would be unfinished again, and out of the records until it ends."


def require_consent(
    history: History, snapshot: Snapshot, change: Change, action: Action, actor: Actor, *, careful: bool
) -> None:
    """Raises `needs-confirmation`, with all that there is to see."""
    game, entry = snapshot.game, change.entry
    if isinstance(action, Rewrite):
        is_plain = not entry.dropped and entry.target in (history.latest, snapshot.revision)
        if action.confirm or (is_plain and not careful):
            return
        changes = [] if is_plain else Counter.changes(snapshot.counters, game.counters(change.state))
        cautions = [*_overwritten(history, snapshot, action, actor), *_recounts(history, change)]
        if not is_plain:
            changes += _other_result(snapshot, change)
            cautions = [*_questions_raised(snapshot, change), *cautions]
            cautions = cautions or to_sentences([] if changes or entry.dropped else entry.lines[:1])
    elif careful:
        is_plain, changes = True, _side_effects(snapshot, change, action)
        cautions = list(game.cautions(snapshot.state, action, snapshot.open_seats(actor)))
    else:
        return
    if snapshot.final and game.standings(change.state) is None:
        cautions.append(Sentence(_REOPENS))
    if is_plain and not (changes or cautions):
        return

    def told(sentences: list[Sentence]) -> str:
        return snapshot.told(sentences, actor)

    lead = "That does more than it says." if is_plain else "That is not the latest entry."
    raise RefusedError(
        Refusal.UNCONFIRMED,
        f"{lead} Check what would change, then confirm.",
        dropped=[told(to_sentences(history.lines(number))) for number in entry.dropped],
        changes=[told([sentence]) for sentence in changes],
        cautions=[told([sentence]) for sentence in cautions],
    )


def _overwritten(history: History, snapshot: Snapshot, action: Rewrite, actor: Actor) -> list[Sentence]:
    """What a corrected or added move overwrites where it is played, and the entry in its place did not."""
    if isinstance(action, Undo):
        return []
    game, seats = snapshot.game, snapshot.open_seats(actor)
    target = history.entries[(action.entry if isinstance(action, Correct) else action.before) - 1]
    state, moves = history.state_before(target), [parse_action(game, action.action)]
    moves += [parse_action(game, history.rulings.action_of(target))] if isinstance(action, Correct) else []
    new, *old = ([] if isinstance(move, Note) else game.cautions(state, move, seats) for move in moves)
    return [sentence for sentence in new if not any(sentence in each for each in old)]


def _recounts(history: History, change: Change) -> list[Sentence]:
    if (
        change.entry.target
        and history.entries[change.entry.target - 1].follows
        and change.entry.type == "undo"
    ):
        return [Sentence("That only takes back the recount. The correction before it stands.")]
    return [Sentence(_FOLLOWS)] if change.recounts else []


def _other_result(snapshot: Snapshot, change: Change) -> list[Sentence]:
    before, after = snapshot.final and snapshot.final.standings, snapshot.game.standings(change.state)
    if not (before and after):
        return []
    old = {each.seat: each for each in before}
    return [
        Sentence(f"{who(new.seat)}’s {what}: {signed(was)} → {signed(now)}.")
        for new in after
        for what, was, now in [
            ("score", old[new.seat].score, new.score),
            ("place", old[new.seat].place, new.place),
        ]
        if was != now
    ]


def _questions_raised(snapshot: Snapshot, change: Change) -> list[Sentence]:
    asked = [question.sentence for question in snapshot.questions]
    now = (question.sentence for question in snapshot.game.questions(change.state))
    return [sentence.after("To be asked: ") for sentence in now if sentence not in asked]


def _side_effects(snapshot: Snapshot, change: Change, action: Action) -> list[Sentence]:
    """The counters that matching the table would change beside those that were set."""
    if not isinstance(action, Adjust):
        return []
    others = [each for each in snapshot.game.counters(change.state) if each.key not in action.values]
    return Counter.changes(snapshot.counters, others)
