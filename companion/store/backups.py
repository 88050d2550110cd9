"""Making, keeping and restoring backups."""

import os
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import IO, Literal

from . import staging
from .archive import Manifest, manifest_of, pack, unpack
from .database import Store
from .disk import cause_of
from .errors import DamagedError, NewerFormatError, StoreError
from .layout import BACKUPS, DATABASE, DICE_FOLDER, RESTORING_KEY
from .retention import KeptBackup, holds_all, needless, same_evening

_KEPT_NAME = re.compile(r"(\d+)-(automatic|before-restore)\.zip")

_Kind = Literal["automatic", "before-restore"]


def write_backup(folder: Path, target: Path) -> Path | None:
    """Back up a data folder, which a service may be using. The target is replaced whole or not at all.

    If it is a backup that has something which the folder has lost, it gets another name, which is returned.
    """
    if not (folder / DATABASE).exists() and not (folder / DICE_FOLDER).exists():
        raise StoreError(f"There is nothing to back up in {folder}. COMPANION_DATA names the data folder.")
    with _explained(f"Cannot write {target}"):
        if not (folder / DATABASE).exists():
            Store(folder).close()
        with _drafted(folder, target.parent) as (draft, manifest):
            older = None
            if target.is_file() and not holds_all([manifest], _manifest(target), but=manifest.deleted):
                names = (target.with_stem(f"{target.stem}-older-{number}") for number in count(1))
                older = target.rename(next(name for name in names if not name.exists()))
            draft.replace(target)
    return older


class Backups:
    """Those kept in a store's folder. `check` raises `StoreError` for an unpacked backup that is unusable."""

    def __init__(self, store: Store, check: Callable[[Store], None]) -> None:
        self._store = store
        self._check = check
        self._kept_in = store.folder / BACKUPS
        self._lock = threading.RLock()

    @property
    def folder(self) -> Path:
        """The data folder."""
        return self._store.folder

    @property
    def damage(self) -> str | None:
        return self._store.damage

    def accept_damage(self) -> None:
        self._store.accept_damage()

    def kept(self) -> list[KeptBackup]:
        """Newest first."""
        found = []
        with self._lock, _explained("Cannot read the backups"):
            for path in self._kept_in.glob("*.zip"):
                if name := _KEPT_NAME.fullmatch(path.name):
                    made = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")
                    found.append(KeptBackup(path, int(name[1]), name[2], made, _manifest(path)))
        return sorted(found, key=lambda backup: -backup.number)

    def write(self, target: IO[bytes]) -> None:
        with _explained("Cannot make a backup"):
            pack(self._store.folder, target)

    def last(self) -> KeptBackup | None:
        """The one to offer after damage. What a restore replaced is the last thing that anybody wants."""
        return next((each for each in self.kept() if each.kind == "automatic" and each.manifest), None)

    def keep(self, made: str, kind: _Kind = "automatic") -> Path:
        """Add a backup, or renew the automatic one of this evening if that loses nothing. Old ones go."""
        with self._lock, _explained("Cannot keep a backup"):
            self._kept_in.mkdir(exist_ok=True)
            for unfinished in self._kept_in.glob(".*"):  # left by a power cut
                shutil.rmtree(unfinished, ignore_errors=True)
            number = max((backup.number for backup in self.kept()), default=0) + 1
            date, clock, tonight = datetime.fromisoformat(made).astimezone(UTC), datetime.now(UTC), None
            if (last := self.last()) and (best := same_evening(last, date, clock)):
                date, tonight = best, last
            evening, behind = tonight.evening if tonight else number, round((date - clock).total_seconds())
            with _drafted(self._store.folder, self._kept_in, evening, behind) as (draft, manifest):
                os.utime(draft, (date.timestamp(),) * 2)
                if kind == "automatic" and tonight and holds_all([manifest], tonight.manifest):
                    path = draft.replace(tonight.path)
                else:
                    path = draft.replace(self._kept_in / f"{number}-{kind}.zip")
            for backup in needless(self.kept(), manifest.deleted):
                backup.path.unlink()
        return path

    @contextmanager
    def unpacked(self, source: IO[bytes]) -> Iterator[Path]:
        """The folder of a backup that has passed every check. Raises `DamagedError` with the reason."""
        with (
            self._lock,
            _explained("Cannot restore"),
            tempfile.TemporaryDirectory(prefix=".", dir=self._store.folder) as at,
        ):
            try:
                unpack(source, Path(at))
                with Store(Path(at)) as store:
                    store.games()
                    self._check(store)
                    store.set_setting(RESTORING_KEY, True)
            except (DamagedError, NewerFormatError) as error:
                raise DamagedError(
                    f"That file cannot be restored, and nothing has changed. {error}"
                ) from error
            yield Path(at)

    def restore(self, unpacked: Path, now: str) -> Path:
        """Put a backup in the place of the present data, and return the file in which that is kept."""
        store = self._store
        with self._lock, _explained("Cannot restore"):
            try:
                store.finish_restore()
                replaced = self.keep(now, "before-restore")
            except DamagedError as error:
                replaced = store.start_afresh(str(error))
                self.keep(now, "before-restore")
            try:
                store.replace_with(staging.stage(unpacked, store.folder) / DATABASE)
            except (OSError, StoreError):
                staging.remove_leftovers(store.folder)
                raise
            with _explained("The games are restored, and the dice and settings will be at the next start"):
                store.finish_restore()
            staging.remove_leftovers(store.folder)
        return replaced


@contextmanager
def _drafted(
    folder: Path, place: Path, evening: int | None = None, clock_behind: int = 0
) -> Iterator[tuple[Path, Manifest]]:
    """A backup of `folder` that is safely on the disk of `place`, and has only to be given its name."""
    with tempfile.TemporaryDirectory(prefix=".", dir=place) as scratch:
        with (draft := Path(scratch, "draft.zip")).open("wb") as file:
            manifest = pack(folder, file, nearby=Path(scratch), evening=evening, clock_behind=clock_behind)
            file.flush()
            os.fsync(file.fileno())
        yield draft, manifest


def _manifest(file: Path) -> Manifest | None:
    """None for a file that is no whole backup."""
    status = file.stat()
    try:
        return _remembered_manifest(file, (status.st_ino, status.st_size, status.st_ctime_ns))
    except OSError:  # one bad sector must not hide the other backups
        return None


@lru_cache(maxsize=16)
def _remembered_manifest(file: Path, stamp: object) -> Manifest | None:
    try:
        return manifest_of(file)
    except DamagedError:
        return None


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{failure}: {cause_of(error)}.") from error
