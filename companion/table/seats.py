"""Who sits in each seat, and which phone holds it. A phone holds at most one."""

import secrets
from dataclasses import replace

from companion.games import Sentence, put, who
from companion.games.stages import Count
from companion.store import Store, same_name_key

from .actor import Actor
from .match import Match
from .refusals import Refusal, RefusedError
from .requests import Envelope, SeatChange, Seating, Undo


def seat_player(store: Store, match: Match, seating: Seating, actor: Actor) -> None:
    """Nobody's other games change. Somebody who has another seat swaps it."""
    header, seat = match.snapshot.header, seating.seat
    keys = [same_name_key(player.name) for player in header.players]
    if seat is not None and seat >= len(keys):
        raise RefusedError(Refusal.UNKNOWN, f"There is no seat {seat} in this game.")
    if seating.name is None:
        if seat != len(keys) - 1:
            raise RefusedError(Refusal.ILLEGAL, "Only the last seat can be taken away.")
        match.remove_last_player(actor)
    elif seat is not None:
        with store.transaction():
            new, old = store.enrol(seating.name).id, header.players[seat].id
            ids = [old if player.id == new else player.id for player in header.players]
            store.seat(header.id, put(tuple(ids), seat, new))
    elif same_name_key(seating.name) in keys:
        raise RefusedError(Refusal.ILLEGAL, f"{seating.name} is in this game already.")
    else:
        match.add_player(seating.name, actor)
        if match.snapshot.final:  # or their score of nothing would stand, and might even win
            reopening = Count() if Count in match.snapshot.game.moves else Undo(confirm=True)
            match.submit(reopening, Envelope(id=secrets.token_hex(16)), actor)


def change_seat(match: Match, seat: int, change: SeatChange, actor: Actor) -> None:
    snapshot = match.snapshot
    if not 0 <= seat < len(snapshot.names):
        raise RefusedError(Refusal.UNKNOWN, f"There is no seat {seat} in this game.")
    holder, askers = snapshot.holders.get(seat), dict(snapshot.askers)
    asker = askers.pop(seat, None)
    if change.do in ("take", "ask") and actor.device is None:
        raise RefusedError(Refusal.NOT_YOURS, "Only a phone that has joined can hold a seat.")

    if holder in (None, actor.device) or actor.is_host:
        if change.do == "allow" and asker is None:
            raise RefusedError(Refusal.STALE, "Nobody is asking for that seat.")
        successor = {"free": None, "allow": asker, "refuse": holder}.get(change.do, actor.device)
        _hand_over(match, seat, successor, actor, with_secrets=change.do == "allow")
    elif change.do == "ask" and actor.device:
        askers[seat] = actor.device
    else:
        raise RefusedError(
            Refusal.NOT_YOURS,
            f"Another phone holds {snapshot.names[seat]}’s seat. That phone or the host can hand it over.",
        )
    match.snapshot = replace(match.snapshot, askers=askers)


def _hand_over(match: Match, seat: int, device: str | None, actor: Actor, *, with_secrets: bool) -> None:
    """The secrets of a seat stay with the phone that leaves it, unless another has asked and is allowed."""
    snapshot = match.snapshot
    holders = snapshot.holders
    if holders.get(seat) == device:
        return
    after = {other: held for other, held in holders.items() if other != seat and held != device}
    after |= {seat: device} if device else {}
    left = [each for each in holders if after.get(each) != holders[each]]
    secretive = {line.owner for entry in snapshot.entries for line in entry.lines if line.private}
    keepers = {each: holders[each] for each in left if each in secretive} | dict(snapshot.sealed)
    if with_secrets and seat not in snapshot.sealed:
        keepers.pop(seat, None)
    sealed = {each: keeper for each, keeper in keepers.items() if keeper != after.get(each)}
    news = [f"{who(s)}’s seat {'moves to another phone' if s in after else 'is free again'}." for s in left]
    match.seat(after, sealed, actor, Sentence(" ".join(news)) if news else None)
