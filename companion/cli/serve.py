"""`companion serve`: starts the parts in order, and stops them in reverse."""

import logging
import re
import signal
import sys
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import click

from companion.store import Store, StoreError
from companion.table import DeviceStatus, RefusedError, Table
from firmware_bridge import CameraError, CameraSettings, Supervisor, open_camera
from vision_models import DemoTray
from web_ui import Gate, Rig, Server, create_app

from .dice_options import shelf
from .eyes import ShelfEyes
from .hardware import TableHardware
from .keeping import Keeper, checked_backups, open_table
from .memory import share_heaps
from .network import DEFAULT_HOST, DEFAULT_PORT, invitation, listen
from .running import Service, announced, own_host_key
from .settings import Settings, SettingsError, data_folder, load_settings
from .systemd import watchdog
from .tray import WatchedTray


@click.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 picks a free one.",
)
@click.option(
    "--camera", metavar="auto|none|pi|DEVICE|FILE|URL", help="What watches the tray.  [default: auto]"
)
@click.option("--demo", is_flag=True, help="Use a drawn tray and buttons on the screen in place of hardware.")
@click.option("--allow-host", "names", metavar="NAME", multiple=True, help="Also answer to this host name.")
@click.option("--allow-shutdown", is_flag=True, help="Let the host shut this machine down from a phone.")
def serve(
    host: str, port: int, camera: str | None, demo: bool, names: tuple[str, ...], allow_shutdown: bool
) -> None:
    """Run the table, and serve it to the players' phones."""
    if demo and camera not in (None, "none"):
        raise click.UsageError("--demo takes the place of a camera. Leave out either it or --camera.")
    if camera:
        _require_video(camera)
    share_heaps()
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    folder, eyes = data_folder(), ShelfEyes(shelf())
    with ExitStack() as running:
        listener = running.enter_context(listen(host, port))
        try:
            store = running.enter_context(Store(folder, rescue=True))
            gate = Gate(folder, host_key=own_host_key(), names=names)
            table = open_table(store, eyes.learn)
        except StoreError as error:
            raise click.ClickException(str(error)) from error
        service = running.enter_context(announced(folder, listener))

        def address() -> str:
            return service.address

        settings = _settings(folder, table)
        lens = settings.camera if settings else CameraSettings()
        source = DemoTray() if demo else camera or lens.source
        tray = None if source == "none" else WatchedTray(source, table, store, shelf(), lens)
        hardware = TableHardware(
            store, settings, table, gate, address, demo=demo, can_shut_down=allow_shutdown
        )
        backups = checked_backups(store)
        running.enter_context(Keeper(store, backups, table.calendar.now))
        server = Server(create_app(Rig(table, gate, eyes, tray, address, backups, hardware)), listener)

        def stop(number: int, frame: object) -> None:
            table.close()  # waitress waits for its threads, so the streams must end first
            sys.exit()

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        running.enter_context(watchdog(partial(_probe, service, table)))
        running.enter_context(Supervisor(*([tray] if tray else []), *hardware.stations))
        click.echo(invitation(address(), gate.table_code, gate.host_key))
        click.echo("Ctrl-C stops it. The game is saved after every action.")
        server.run()


def _require_video(camera: str) -> None:
    """A device or a stream may turn up later, but a file that is no video never will be one."""
    if camera not in ("auto", "none", "pi") and not re.match(r"\d+$|/dev/|\w+://", camera):
        try:
            open_camera(camera).close()
        except CameraError as error:
            raise click.ClickException(str(error)) from error


def _probe(service: Service, table: Table) -> None:
    """Hangs or raises if the web server or the database has seized up."""
    service.request("GET", "/api/health")
    with suppress(RefusedError):  # damage is for the host to mend, and a restart would not
        table.archive.roster()


def _settings(folder: Path, table: Table) -> Settings | None:
    """A Pi with no screen that refused to start would tell nobody why, so the phones are told."""
    try:
        return load_settings(folder)
    except SettingsError as error:
        message = f"{error} The buttons and lights are off until it is mended and the companion restarted."
        click.echo(message, err=True)
        table.report_device(DeviceStatus(name="settings", state="fault", message=message))
        return None
