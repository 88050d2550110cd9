"""The format of a backup: a zip file of the database, the taught dice, the settings and a manifest."""

import lzma
import re
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import IO, Literal

from pydantic import BaseModel, ValidationError

from .connection import check_database, copy_database
from .errors import DamagedError, StoreError
from .layout import DATABASE, DICE_FOLDER, SETTINGS_FILE

_FORMAT = 1
_MANIFEST = "manifest.json"
_MEMBER = re.compile(
    rf"{_MANIFEST}|{DATABASE}|{SETTINGS_FILE}|{DICE_FOLDER}/[a-z0-9][a-z0-9_-]{{0,80}}\.dice\.json"
)
_MOST_MEMBERS = 500
_LARGEST = {_MANIFEST: 100_000, SETTINGS_FILE: 1_000_000, DATABASE: 1_000_000_000}  # bytes, unpacked
_LARGEST_DIE = 20_000_000
_MOST_SHRINKING = 200  # a real database packs to about a tenth; a zip bomb to a thousandth
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class _Manifest(BaseModel):
    product: Literal["carnival-companion"]
    format: int
    files: list[str] = []


def pack(folder: Path, target: IO[bytes]) -> None:
    """Write a backup of a data folder, which a service may be using."""
    files = [folder / SETTINGS_FILE, *sorted((folder / DICE_FOLDER).glob("*.dice.json"))]
    members = {name: file for file in files if _MEMBER.fullmatch(name := file.relative_to(folder).as_posix())}
    with (
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        members[DATABASE] = Path(scratch, DATABASE)
        copy_database(folder / DATABASE, members[DATABASE])
        check_database(members[DATABASE])
        for name, file in members.items():
            if file.is_file():
                archive.write(file, name)
        manifest = _Manifest(product="carnival-companion", format=_FORMAT, files=archive.namelist())
        archive.writestr(_MANIFEST, manifest.model_dump_json())


def unpack(source: IO[bytes], folder: Path) -> None:
    """Fill an empty folder from a backup. Raises `DamagedError` unless it is one, and whole."""
    try:
        with zipfile.ZipFile(source) as archive:
            _check_members(archive, shutil.disk_usage(folder).free)
            archive.extractall(folder)  # reads no more of a member than its stated size, and checks its CRC
    except _BROKEN_ZIP as error:
        raise DamagedError(f"It is not a zip file, or it is damaged or cut short ({error}).") from error
    check_database(folder / DATABASE)


def _check_members(archive: zipfile.ZipFile, room: int) -> None:
    names = archive.namelist()
    if _MANIFEST not in names or archive.getinfo(_MANIFEST).file_size > _LARGEST[_MANIFEST]:
        raise DamagedError("It is a zip file, but not a backup of Carnival Companion.")
    try:
        manifest = _Manifest.model_validate_json(archive.read(_MANIFEST))
    except ValidationError:
        raise DamagedError("Its manifest is not that of a Carnival Companion backup.") from None
    if manifest.format > _FORMAT:
        raise DamagedError(f"It was made by a newer release (format {manifest.format}). Upgrade first.")
    if len(names) > _MOST_MEMBERS or len(names) != len(set(names)):
        raise DamagedError("It holds too many files, or one file twice.")
    for member in archive.infolist():
        if not _MEMBER.fullmatch(member.filename):
            raise DamagedError(f"It holds {member.filename[:60]!r}, which is no part of a backup.")
        likely = _LARGEST[SETTINGS_FILE] + member.compress_size * _MOST_SHRINKING
        if member.file_size > min(likely, _LARGEST.get(member.filename, _LARGEST_DIE)):
            raise DamagedError(f"Its {member.filename} is absurdly large.")
    if missing := sorted({DATABASE, *manifest.files}.difference(names)):
        raise DamagedError(f"It lacks {missing[0][:60]!r}.")
    if 3 * sum(member.file_size for member in archive.infolist()) > room:  # unpacked, logged and in place
        raise StoreError("There is not enough free space to unpack the backup.")
