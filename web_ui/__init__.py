"""The phone pages and the JSON API."""

from companion.service.access import Gate
from companion.service.camera import Sight
from companion.service.diagnostics import Check, Checks
from companion.service.panel_selftest import Sample
from companion.service.practice import Trial

from .app import create_app
from .compat import Rig
from .errors import ErrorBody
from .faces import face_name
from .server import Server

__all__ = [
    "Check",
    "Checks",
    "ErrorBody",
    "Gate",
    "Rig",
    "Sample",
    "Server",
    "Sight",
    "Trial",
    "create_app",
    "face_name",
]
