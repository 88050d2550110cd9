"""The settings file as text: decoding it, and keeping its Wi-Fi passwords on the rig and out of backups."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from .text import decode_text

_PASSWORD_KEY = r"[\w-]*(?:pass|psk)\w*"
_STRING = r'''"""[\s\S]*?"{3,5}|'{3}[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*\''''
# No parser would find a password that is commented out, misspelt, or in a file with a mistake.
_PASSWORD = re.compile(
    rf"""(?im)((?:^|[\s#.{{,])["']?{_PASSWORD_KEY}["']?[ \t]*(?:=|:\s)[ \t]*)"""
    rf"(?:(?:{_STRING})(?=[ \t]*(?:$|[#,}}]))|.+)"
)


def decode_settings(raw: bytes) -> str:
    text = decode_text(raw)
    # Lines copied from a web page have no-break spaces. Those within quotes are the owner's own.
    return re.sub(r"""(?m)^[^"'\n]+""", lambda start: start[0].replace("\xa0", " "), text)


def without_passwords(raw: bytes) -> bytes:
    text = decode_settings(raw)
    blanked = _PASSWORD.sub(r'\1""', text)
    return raw if blanked == text else blanked.encode()


def with_networks_of(present: bytes, restored: bytes) -> bytes | None:
    """`restored`, with each network for which `present` has a password. None if `present` cannot be parsed.

    If `restored` has a mistake, no network can be put into it, so `present` stays.
    """
    import tomlkit  # 1 MB that only a restore needs

    if without_passwords(present) == present:
        return restored
    try:
        sections = tomllib.loads(decode_settings(present))
    except tomllib.TOMLDecodeError:
        return None
    networks = {name.lower(): section for name, section in sections.items() if _has_password(section)}
    if not networks:
        return restored
    if restored == without_passwords(present):
        return present
    try:
        theirs = tomllib.loads(text := decode_settings(restored))
    except tomllib.TOMLDecodeError:
        return present
    document = tomlkit.parse(text)
    for name in theirs:
        if name.lower() in networks:
            del document[name]
    return f"{tomlkit.dumps(document).rstrip()}\n\n{tomlkit.dumps(networks)}".lstrip().encode()


def _has_password(section: Any) -> bool:
    return isinstance(section, Mapping) and any(
        value and re.fullmatch(_PASSWORD_KEY, key.lower()) for key, value in section.items()
    )
