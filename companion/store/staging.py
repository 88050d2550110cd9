"""Makes a restore all or nothing.

The backup's dice and settings wait in a folder while its database is committed, with a mark that says so.
Whoever finds the mark puts them in place, be it after a power cut. Without the mark they are thrown away.
"""

import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from .layout import DATABASE, DICE_FOLDER, LOCK, MANIFEST, SETTINGS_FILE
from .settings_file import with_networks_of

_STAGE = ".restoring"
_UNREADABLE_SETTINGS = "settings-before-restore.toml"
_TEMPORARY = re.compile(r"\.[a-z0-9_]{8}")  # as tempfile names a folder
_PART = re.compile(rf"(replaced-)?({DATABASE}.*|{DICE_FOLDER}|{SETTINGS_FILE}|{MANIFEST}|{LOCK})")


def stage(unpacked: Path, folder: Path) -> Path:
    """Move an unpacked backup to where it waits, and give its settings the rig's Wi-Fi passwords."""
    present, restored = folder / SETTINGS_FILE, unpacked / SETTINGS_FILE
    theirs = restored.read_bytes() if restored.exists() else b""
    settings = with_networks_of(present.read_bytes(), theirs) if present.exists() else theirs
    if settings is None:
        shutil.copy(present, folder / _UNREADABLE_SETTINGS)
    with restored.open("wb") as file:  # an empty one stands for none
        file.write(theirs if settings is None else settings)
        file.flush()
        os.fsync(file.fileno())
    if present.exists():
        shutil.copymode(present, restored)
    (unpacked / DICE_FOLDER).mkdir(exist_ok=True)
    return unpacked.rename(folder / _STAGE)


def newest(path: Path) -> Path:
    """Where the dice or the settings are that belong to a database with the mark."""
    staged = path.parent / _STAGE / path.name
    return staged if staged.exists() else path


def put_in_place(folder: Path) -> None:
    """It can be cut short anywhere, and done again."""
    dice, settings = folder / DICE_FOLDER, folder / SETTINGS_FILE
    if newest(dice) != dice:
        if dice.exists():
            dice.rename(Path(tempfile.mkdtemp(prefix=".", dir=folder), f"replaced-{DICE_FOLDER}"))
        newest(dice).rename(dice)
    if newest(settings) != settings:
        newest(settings).replace(settings)
    if settings.exists() and not settings.stat().st_size:
        settings.unlink()


def remove_leftovers(folder: Path) -> None:
    """The data folder may be somebody's home, so a hidden folder goes only if it holds nothing but ours."""
    for path in folder.glob(".*"):
        if path.name == _STAGE or _TEMPORARY.fullmatch(path.name):
            with suppress(OSError):
                if all(_PART.fullmatch(part.name) for part in path.iterdir()):
                    shutil.rmtree(path)
