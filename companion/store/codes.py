"""The secrets of one installation."""

import json
import os
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from .errors import StoreError

_FORMAT = 1
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that can be misread: no 0, O, 1, I or L
_TABLE_CODE_LENGTH = 6  # 887 million codes: short to type, and decades of rate-limited guessing
_HOST_KEY_LENGTH = 12


@dataclass(frozen=True)
class Codes:
    """`signing_key` signs the passes of joined phones and is never shown."""

    table_code: str
    host_key: str
    signing_key: str

    @classmethod
    def load(cls, folder: Path, *, rotate: bool = False) -> Self:
        """The folder's codes, made at random on first use and whenever `rotate` is set."""
        path = folder / "codes.json"
        try:
            if rotate or not path.exists():
                fresh = cls(_random(_TABLE_CODE_LENGTH), _random(_HOST_KEY_LENGTH), secrets.token_hex(32))
                _write_privately(path, json.dumps({"format": _FORMAT, **asdict(fresh)}))
            stored = json.loads(path.read_bytes())
            if stored["format"] > _FORMAT:
                raise StoreError(f"{path} was written by a newer release. Upgrade to open it.")
            values = [stored[name] for name in ("table_code", "host_key", "signing_key")]
            if not all(isinstance(value, str) and value for value in values):
                raise ValueError("a code is empty")
        except OSError as error:
            raise StoreError(f"Cannot use {path}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError) as error:
            raise StoreError(f"{path} is damaged. Delete it, and new codes are made.") from error
        return cls(*values)


def _random(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _write_privately(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
