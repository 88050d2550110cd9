"""The phone pages and the JSON API."""

from .access import Gate
from .app import create_app
from .errors import ErrorBody
from .rig import Check, Checks, Rig, Sample, Sight, Trial
from .server import Server
from .teaching_verdict import face_name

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
