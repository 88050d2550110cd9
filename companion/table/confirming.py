"""What a player is asked before an action is saved. A script is asked only about earlier entries."""

from companion.games import Action, Adjust, Counter, Sentence

from .actor import Actor
from .history import Change, History, to_sentences
from .refusals import Refusal, RefusedError
from .requests import Rewrite
from .snapshot import Snapshot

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
        cautions = [] if is_plain else _questions_raised(snapshot, change)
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
