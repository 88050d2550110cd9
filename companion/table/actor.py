"""Who is acting or looking."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Actor:
    """Only a phone has a `device`, so only a phone can hold a seat. Anybody can see a public one."""

    kind: Literal["phone", "script", "camera", "buttons", "serial-box"] = "script"
    device: str | None = None
    is_host: bool = False
    is_public: bool = False


CAMERA = Actor("camera")
