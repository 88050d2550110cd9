"""The running service: the table with its camera, buttons and backups. It needs no command line."""

from .errors import ServiceError
from .service import Service
from .settings import Settings, SettingsError, load_settings

__all__ = ["Service", "ServiceError", "Settings", "SettingsError", "load_settings"]
