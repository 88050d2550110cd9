"""Making, keeping and restoring backups."""

import os
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO, Literal

from .archive import pack, unpack
from .database import Store
from .errors import DamagedError, NewerFormatError, StoreError
from .layout import BACKUPS, DATABASE, DICE_FOLDER, SETTINGS_FILE

_MOST_KEPT = 5  # of each kind
_NIGHT = timedelta(hours=6)  # after a pause this long, it is another evening
_KEPT_NAME = re.compile(r"(\d+)-(automatic|before-restore)\.zip")

_Kind = Literal["automatic", "before-restore"]


@dataclass(frozen=True)
class KeptBackup:
    """They are numbered, because an offline Pi's clock cannot be trusted to put them in order."""

    path: Path
    number: int
    kind: str
    made: str


def write_backup(folder: Path, target: Path) -> None:
    """Back up a data folder, which a service may be using. The target is replaced whole or not at all."""
    if not (folder / DATABASE).exists() and not (folder / DICE_FOLDER).exists():
        raise StoreError(f"There is nothing to back up in {folder}. COMPANION_DATA names the data folder.")
    with _explained(f"Cannot write {target}"):
        if not (folder / DATABASE).exists():
            Store(folder).close()
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
            with (draft := Path(scratch, target.name)).open("wb") as file:
                pack(folder, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)


class Backups:
    """Those kept in a store's folder. `check` raises `StoreError` for an unpacked backup that is unusable."""

    def __init__(self, store: Store, check: Callable[[Store], None]) -> None:
        self._store = store
        self._check = check
        self._folder = store.folder / BACKUPS
        self._lock = threading.RLock()

    @property
    def damage(self) -> str | None:
        return self._store.damage

    def accept_damage(self) -> None:
        self._store.accept_damage()

    def kept(self) -> list[KeptBackup]:
        """Newest first."""
        found = []
        for path in self._folder.glob("*.zip"):
            if name := _KEPT_NAME.fullmatch(path.name):
                made = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")
                found.append(KeptBackup(path, int(name[1]), name[2], made))
        return sorted(found, key=lambda backup: -backup.number)

    def write(self, target: IO[bytes]) -> None:
        with _explained("Cannot make a backup"):
            pack(self._store.folder, target)

    def last(self) -> KeptBackup | None:
        """The one to offer after damage. What a restore replaced is the last thing that anybody wants."""
        return next((backup for backup in self.kept() if backup.kind == "automatic"), None)

    def keep(self, made: str, kind: _Kind = "automatic") -> Path:
        """Add a backup, or renew the automatic one of this evening. The oldest of its kind go."""
        with self._lock, _explained("Cannot keep a backup"):
            path = self._next_path(kind)
            for newest in self.kept()[:1]:
                since = datetime.fromisoformat(made) - datetime.fromisoformat(newest.made)
                if kind == newest.kind == "automatic" and abs(since) < _NIGHT:
                    path = newest.path
            for unfinished in self._folder.glob(".*"):  # left by a power cut
                shutil.rmtree(unfinished, ignore_errors=True)
            write_backup(self._store.folder, path)
            os.utime(path, (datetime.fromisoformat(made).timestamp(),) * 2)
            for old in [backup for backup in self.kept() if backup.kind == kind][_MOST_KEPT:]:
                old.path.unlink()
        return path

    @contextmanager
    def unpacked(self, source: IO[bytes]) -> Iterator[Path]:
        """The folder of a backup that has passed every check. Raises `DamagedError` with the reason."""
        with (
            _explained("Cannot restore"),
            tempfile.TemporaryDirectory(prefix=".", dir=self._store.folder) as at,
        ):
            try:
                unpack(source, Path(at))
                with Store(Path(at)) as store:
                    store.games()
                    self._check(store)
            except (DamagedError, NewerFormatError) as error:
                raise DamagedError(
                    f"That file cannot be restored, and nothing has changed. {error}"
                ) from error
            yield Path(at)

    def restore(self, unpacked: Path, now: str) -> Path:
        """Put a backup in the place of the present data, and return the file in which that is kept."""
        folder = self._store.folder
        with self._lock, _explained("Cannot restore"):
            try:
                replaced = self.keep(now, "before-restore")
            except DamagedError as error:
                replaced = self._store.start_afresh(str(error))
                self.keep(now, "before-restore")
            self._store.replace_with(unpacked / DATABASE)
            for name in (DICE_FOLDER, SETTINGS_FILE):
                if (folder / name).exists():
                    shutil.move(folder / name, unpacked / f"replaced-{name}")
                if (unpacked / name).exists():
                    shutil.move(unpacked / name, folder / name)
        return replaced

    def _next_path(self, kind: _Kind) -> Path:
        self._folder.mkdir(exist_ok=True)
        return self._folder / f"{max((backup.number for backup in self.kept()), default=0) + 1}-{kind}.zip"


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{failure}: {error.strerror or error}.") from error
