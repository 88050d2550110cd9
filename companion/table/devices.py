"""Tells everybody at the table how the camera and the other devices are doing."""

from .shared_state import SharedState
from .state import DeviceStatus, ReaderStatus


class DeviceReports:
    """Thread-safe. A report that says nothing new costs no lock, so a device may repeat it at every frame."""

    def __init__(self, shared: SharedState) -> None:
        self._shared = shared

    def report_camera(self, status: ReaderStatus) -> None:
        if status != self._shared.latest.reader:
            with self._shared.changing():
                self._shared.update(reader=status)

    def report(self, status: DeviceStatus) -> None:
        """For any device but the camera."""
        if status not in self._shared.latest.devices:
            with self._shared.changing():
                by_name = {each.name: each for each in (*self._shared.latest.devices, status)}
                self._shared.update(devices=tuple(by_name.values()))
