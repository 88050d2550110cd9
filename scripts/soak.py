"""Mistreat the service, on Linux: `python -m scripts.soak`. It stops at the first thing that is lost."""

import http.client
import resource
import tempfile
import threading
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import click

from tests.support.service import PATIENCE_SECONDS, ServiceProcess, hears, wait_for

_GAME, _NAMES = "carnival-of-monsters", ["Ada", "Ben"]
_KILLS, _TEARS, _PHONES, _ROUNDS, _THROWS = 200, 20, 50, 100, 1000
_MOST_STREAMS = 64  # as docs/reliability.md has it
_chance = Random(1)


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise click.ClickException(fault)


def _note(service: ServiceProcess, game: str) -> tuple[int, str]:
    """The status of a new note, and its text."""
    text = uuid.uuid4().hex
    return service.call("POST", f"/api/games/{game}/actions", {"id": text, "type": "note", "text": text})[
        0
    ], text


def _notes(service: ServiceProcess, game: str) -> set[str]:
    return {
        entry["text"] for entry in service.get(f"/api/games/{game}/log")["entries"] if entry["type"] == "note"
    }


def kills(folder: Path) -> str:
    """Three clients write as fast as they can, and the process is killed at a random moment."""
    saved: dict[str, set[str]] = {}

    def write(service: ServiceProcess) -> None:
        with suppress(OSError, http.client.HTTPException, ValueError):
            while (answer := _note(service, service.game))[0] == 200:
                saved[service.game].add(answer[1])

    for _ in range(_KILLS):
        with ServiceProcess(folder) as service:
            saved[service.start_game(_GAME, _NAMES)["id"]] = set()
            writers = [threading.Thread(target=write, args=[service]) for _ in range(3)]
            for writer in writers:
                writer.start()
            time.sleep(_chance.uniform(0, 0.5))
            service.stop(kill=True)
            for writer in writers:
                writer.join()
    with ServiceProcess(folder) as service:
        lost = sum(len(texts - _notes(service, game)) for game, texts in saved.items())
    _require(not lost, f"{lost} acknowledged actions were lost.")
    return f"{_KILLS} kills: none of {sum(map(len, saved.values())):,} acknowledged actions was lost."


def full_disk(folder: Path) -> str:
    """The kernel refuses to let the process's files grow, as on a full disk, and then lets them again."""
    with ServiceProcess(folder) as service:
        game, answers = service.start_game(_GAME, _NAMES)["id"], []
        for _ in range(10):
            size = (folder / "companion.db-wal").stat().st_size + _chance.randrange(50_000)
            for limit in (size, resource.RLIM_INFINITY):
                resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
                answers += [_note(service, game) for _ in range(10)]
            _require(answers[-10][0] == 200, "Play did not resume when the space came back.")
        saved = {text for status, text in answers if status == 200}
        _require(
            {status for status, _ in answers} == {200, 503},
            "A write failed with another status, or none did.",
        )
        _require(_notes(service, game) == saved, "The game shows other actions than the acknowledged ones.")
        service.stop(kill=True)
    with ServiceProcess(folder) as service:
        _require(_notes(service, game) == saved, "The disk has other actions than the acknowledged ones.")
    return (
        f"Full disk: {len(answers) - len(saved)} actions refused as not saved, the other {len(saved)} kept."
    )


def torn_database(folder: Path) -> str:
    """The file is cut short, or one of its pages overwritten, at a random place."""
    with ServiceProcess(folder) as service:
        game = service.start_game(_GAME, _NAMES)["id"]
        saved = {_note(service, game)[1] for _ in range(300)}
        with service.open("GET", "/api/backup") as response:
            backup = response.read()
    for tear in range(_TEARS):
        whole = (folder / "companion.db").read_bytes()
        place = _chance.randrange(0, len(whole), 4096)
        (folder / "companion.db").write_bytes(
            whole[:place] + (b"\xff" * 4096 + whole[place + 4096 :] if tear % 2 else b"")
        )
        with ServiceProcess(folder) as service:
            time.sleep(0.5)  # the whole file is read in the background
            with service.open("GET", "/data") as page:
                _require(b"were damaged" in page.read(), f"A tear at byte {place} was not named.")
            service.post("/api/restore", backup)
            _require(_notes(service, game) == saved, "The backup did not bring the game back.")
    kept = len(list(folder.glob("damaged-*.db")))
    return f"{_TEARS} torn databases: each was named and restored, and {kept} damaged files were kept."


def phones(folder: Path) -> str:
    """Before each action five phones vanish without closing their streams, and come back."""
    with ServiceProcess(folder) as service, ExitStack() as sockets:
        game = service.start_game(_GAME, _NAMES)["id"]
        joined = [service.join() for _ in range(_PHONES)]
        streams = [sockets.enter_context(service.listen(headers=phone)) for phone in joined]
        vanished, slowest = [], 0.0
        for _ in range(_ROUNDS):
            for index in _chance.sample(range(_PHONES), 5):
                vanished.append(streams[index])
                streams[index] = sockets.enter_context(service.listen(headers=joined[index]))
            began, (_, text) = time.monotonic(), _note(service, game)
            for index, phone in enumerate(joined):
                while not hears(streams[index], text):  # it has ended, so the browser would reconnect
                    _require(time.monotonic() - began < PATIENCE_SECONDS, "A phone never got an action.")
                    streams[index].close()
                    streams[index] = sockets.enter_context(service.listen(headers=phone))
            slowest = max(slowest, time.monotonic() - began)
        live = service.live_streams([*streams, *vanished])
        _require(live <= _MOST_STREAMS, f"{live} streams are live.")
        return (
            f"{_PHONES} phones, {_ROUNDS * 5} vanishings: every action reached all within {slowest:.1f} s,"
            f" and {live} of their {len(streams) + len(vanished)} streams were live at the end."
        )


def throws(folder: Path) -> str:
    """The demo's tray throws in real time, through the tracker, with a new game every 50 throws."""
    marks, asked = [], 0
    with ServiceProcess(folder, "--demo") as service:
        for number in range(_THROWS):
            if number % 50 == 0:
                service.start_game(_GAME, _NAMES)
                service.act("reveal", card="aerie")
                service.act("last-call")
            with service.events() as events:
                service.post("/api/tray/toss", {})
                throw = wait_for(events, "throw")
            if throw["state"] == "applied":
                service.act("undo")
            else:
                asked += 1
                service.post(f"/api/throws/{throw['id']}", {"do": "dismiss"})
            if number + 1 in (_THROWS // 10, _THROWS // 2, _THROWS):
                marks.append(f"{service.status('VmRSS') / 1000:.0f} MB after {number + 1:,}")
    return f"{_THROWS:,} throws, of which {asked} were not applied at once: {', '.join(marks)}."


_PARTS = {part.__name__: part for part in (kills, full_disk, torn_database, phones, throws)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Run these parts, or all, which takes about 40 minutes."""
    for part in parts or _PARTS:
        with tempfile.TemporaryDirectory() as folder:
            click.echo(_PARTS[part](Path(folder)))


if __name__ == "__main__":
    main()
