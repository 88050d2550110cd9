"""The checks that every request passes first."""

from collections.abc import Callable
from urllib.parse import urlsplit

from flask import g, request

from companion.table import Actor

from .current import service
from .errors import HttpError

PASS_COOKIE = "companion-pass"
_OPEN_TO_ALL = {"static", "api.health", "joining.join"}


def admit() -> None:
    _require_own_name()
    _require_same_site()
    if request.endpoint in _OPEN_TO_ALL:
        return
    gate = service().gate
    if code := _bearer_code():
        g.actor = gate.try_code(code, request.remote_addr or "")
    else:
        g.actor = gate.read_pass(request.cookies.get(PASS_COOKIE, ""))
    if g.actor is None:
        problem = "That code is wrong." if code else "This needs the table code."
        raise HttpError(
            401, "no-valid-code", f"{problem} Scan the QR code, or send Authorization: Bearer CODE."
        )


def actor() -> Actor:
    found: Actor = g.actor
    return found


def require_host() -> None:
    if not actor().is_host:
        raise HttpError(403, "not-yours", "This needs the host key. It is printed when the companion starts.")


def still_admitted() -> Callable[[], bool]:
    """For a stream that outlasts its request: whether the code or pass that opened it still holds."""
    gate, code, cookie = service().gate, _bearer_code(), request.cookies.get(PASS_COOKIE, "")
    return lambda: (gate.match_code(code) if code else gate.read_pass(cookie)) is not None


def host_name() -> str:
    """The name or address by which this request reached us, or nothing if it is not well formed."""
    try:
        return urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return ""


def _bearer_code() -> str:
    scheme, _, code = request.headers.get("Authorization", "").partition(" ")
    return code.strip() if scheme.lower() == "bearer" else ""


def _require_own_name() -> None:
    if not service().gate.knows_name(host_name()):
        raise HttpError(
            403,
            "unknown-host",
            f"The companion does not answer to the name “{host_name()[:80]}”. "
            "Use its IP address, or start it with --allow-host and that name.",
        )


def _require_same_site() -> None:
    """Following a link from elsewhere is fine: that is how a shared invitation opens."""
    origin = request.headers.get("Origin")
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    foreign |= origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    if foreign and (request.method not in ("GET", "HEAD") or origin or request.path.startswith("/api/")):
        raise HttpError(403, "cross-site", "Requests from another site's page are refused.")
