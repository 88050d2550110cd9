"""Prints the hotspot's name and password for scripts/install, adding them to the settings the first time."""

import secrets
import sys
from pathlib import Path

from companion.service.settings import SettingsError, load_settings, settings_text
from companion.store import SETTINGS_FILE

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that can be misread
_PASSWORD_LENGTH = 12
_WPA_LENGTHS = range(8, 64)


def main(folder: Path) -> None:
    if "hotspot" not in load_settings(folder).model_fields_set:
        password = "".join(secrets.choice(_LETTERS) for _ in range(_PASSWORD_LENGTH))
        section = f'\n[hotspot]\nname = "Carnival Companion"\npassword = "{password}"\n'
        file = folder / SETTINGS_FILE
        file.write_text(settings_text(file) + section, encoding="utf-8")
    hotspot = load_settings(folder).hotspot
    if not hotspot.name or len(hotspot.password) not in _WPA_LENGTHS:
        raise SettingsError(
            f"In {SETTINGS_FILE}, [hotspot] needs a name, and a password of 8 to 63 characters."
        )
    print(hotspot.name, hotspot.password, sep="\n")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except SettingsError as error:
        sys.exit(str(error))
