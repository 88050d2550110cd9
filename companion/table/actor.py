"""Who is acting or looking."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Actor:
    """Only a phone has a `device`, so only a phone can hold a seat."""

    kind: Literal["phone", "script", "camera", "buttons", "serial-box"] = "script"
    device: str | None = None
    is_host: bool = False


CAMERA = Actor("camera")
