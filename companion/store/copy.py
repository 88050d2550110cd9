"""Reading a data folder that a running service has locked."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .connection import copy_database
from .database import Store
from .errors import StoreError
from .layout import DATABASE


@contextmanager
def copy_of(folder: Path) -> Iterator[Store]:
    """The folder's database as it is at this moment. What is written to it is thrown away."""
    with tempfile.TemporaryDirectory() as scratch:
        if not (folder / DATABASE).exists():
            raise StoreError(f"No game is stored in {folder}. COMPANION_DATA names the data folder.")
        copy_database(folder / DATABASE, Path(scratch, DATABASE))
        with Store(Path(scratch)) as store:
            yield store
