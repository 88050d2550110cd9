"""Builds the parts of the service, starts them in order and stops them in reverse."""

import logging
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Self

from companion.store import DICE_FOLDER, Store
from companion.store.disk import keep_reserve
from companion.table import DeviceStatus, Table
from firmware_bridge import CameraSettings, Supervisor
from vision_models import DemoTray, DiceShelf

from .access import Gate
from .backups import AutoBackup, checked_backups, open_table
from .camera import CameraWorker
from .dice_library import DiceLibrary
from .hardware import Hardware
from .network import DEFAULT_HOST, DEFAULT_PORT, address_at
from .settings import Settings, SettingsError, load_settings

_DEFAULT_ADDRESS = partial(address_at, DEFAULT_HOST, DEFAULT_PORT)
_log = logging.getLogger(__name__)


class Service:
    """The table of one data folder, with its devices and its backups.

        with Service(folder, camera="none") as service:
            app = web_ui.create_app(service)

    Building it locks the folder, or raises `StoreError`, and the table then takes actions. The `with` block
    runs the devices and the backups, and closes it all at its end.

    Left out, `settings` are those of the folder's settings.toml. `camera` overrides their camera, and `demo`
    puts a drawn tray and buttons on the screen in the place of all hardware. `address` gives the URL at which
    phones reach the service now. `host_key` overrides the stored one, and `names` are extra host names.
    """

    def __init__(
        self,
        folder: Path,
        settings: Settings | None = None,
        *,
        camera: str | None = None,
        demo: bool = False,
        address: Callable[[], str] = _DEFAULT_ADDRESS,
        host_key: str | None = None,
        names: Iterable[str] = (),
        can_shut_down: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.address = address
        with ExitStack() as parts:
            self.store = store = parts.enter_context(Store(folder, rescue=True))
            self.gate = Gate(folder, host_key=host_key, names=names, clock=clock)
            shelf = DiceShelf(folder / DICE_FOLDER)
            self.dice = DiceLibrary(shelf, lambda dice: self.table.know_own_dice(dice))
            table = open_table(store, learn=self.dice.learn, clock=clock)
            self.table: Table = table
            parts.callback(table.close)
            self.dice.refresh()
            self.backups = checked_backups(store)

            settings = settings or self._stored_settings()
            camera_settings = settings.camera if settings else CameraSettings()
            source = DemoTray() if demo else camera or camera_settings.source
            self.camera = (
                None if source == "none" else CameraWorker(source, table, store, shelf, camera_settings)
            )
            self.hardware = Hardware(
                store, settings, table, self.gate, address, demo=demo, can_shut_down=can_shut_down
            )
            self._parts = parts.pop_all()

    def __enter__(self) -> Self:
        keep_reserve(self.store.folder)
        with self._parts as parts:
            parts.enter_context(AutoBackup(self.store, self.backups, self.table.calendar.now))
            parts.enter_context(Supervisor(*([self.camera] if self.camera else []), *self.hardware.workers))
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop whatever was started, send the listeners away and unlock the folder."""
        self._parts.close()

    def _stored_settings(self) -> Settings | None:
        """A Pi with no screen that refused to start would tell nobody why, so the phones are told."""
        try:
            return load_settings(self.store.folder)
        except SettingsError as error:
            message = (
                f"{error} The buttons and lights are off until it is mended and the companion restarted."
            )
            _log.warning("%s", message)
            self.table.devices.report(DeviceStatus(name="settings", state="fault", message=message))
            return None
