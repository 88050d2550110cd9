"""Backups from the host's phone."""

import io
from typing import IO

from flask import Blueprint, Response, render_template, request
from pydantic import BaseModel

from companion.service.settings import password_reminder

from .archive_api import attachment
from .current import service
from .errors import HttpError
from .guard import actor, require_host
from .json_io import answer
from .openapi import documented
from .uploads import LARGEST_BODY, uploaded

routes = Blueprint("backups", __name__)


class Restored(BaseModel):
    """`replaced` names the file in the data folder that keeps what was there before."""

    games: int
    replaced: str


@routes.get("/data")
def page() -> str:
    is_host, backups = actor().is_host, service().backups
    is_restored = is_host and "restored" in request.args
    return render_template(
        "records/data.html",
        is_host=is_host,
        damage=backups.damage,
        kept=backups.kept() if is_host else [],
        last=backups.last() if is_host else None,
        largest=LARGEST_BODY,
        restored=len(service().table.archive.games()) if is_restored else None,
        reminder=password_reminder(backups.folder) if is_restored else None,
    )


@routes.get("/api/backup")
@documented(gives="application/zip")
def download_backup() -> Response:
    """The games, the players, the taught dice and the settings, as they are now (host only)."""
    require_host()
    file = io.BytesIO()
    service().backups.write(file)
    return attachment(Response(file.getvalue(), mimetype="application/zip"), "backup.zip")


@routes.post("/api/restore")
@documented(takes="application/octet-stream", gives=Restored)
def restore_upload() -> Response:
    """Check a backup, keep the present data, and put the backup in its place (host only)."""
    require_host()
    return _restore(uploaded())


@routes.post("/api/backups/<int:number>/restore")
@documented(gives=Restored)
def restore_kept(number: int) -> Response:
    """The same, from one of the backups that the companion has kept (host only)."""
    require_host()
    backup = next((each for each in service().backups.kept() if each.number == number), None)
    if backup is None:
        raise HttpError(404, "unknown", f"There is no backup {number}. Only the last few are kept.")
    with backup.path.open("rb") as file:
        return _restore(file)


@routes.post("/api/damage/accept")
@documented(status=204)
def accept_damage() -> Response:
    """Go on after damage to the database without restoring a backup (host only)."""
    require_host()
    service().backups.accept_damage()
    return Response(status=204)


def _restore(backup: IO[bytes]) -> Response:
    table = service().table
    replaced = table.restore(service().backups, backup)
    service().dice.refresh()
    return answer(Restored(games=len(table.archive.games()), replaced=replaced.name))
