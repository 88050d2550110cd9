"""Reading a data folder that a running service has locked, or that cannot be written."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .connection import copy_database, room_to_copy
from .database import Store
from .disk import scratch_folder
from .errors import StoreError
from .layout import DATABASE


@contextmanager
def copy_of(folder: Path, nearby: Path | None = None) -> Iterator[Store]:
    """The folder's database as it is at this moment. What is written to it is thrown away.

    `nearby` is a folder that takes the copy if the system's temporary one cannot.
    """
    if not (folder / DATABASE).exists():
        raise StoreError(f"No game is stored in {folder}. COMPANION_DATA names the data folder.")
    with scratch_folder(room_to_copy(folder / DATABASE), nearby) as scratch:
        copy_database(folder / DATABASE, scratch / DATABASE)
        with Store(scratch) as store:
            yield store
