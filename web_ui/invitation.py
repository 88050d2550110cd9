"""The QR code that brings a phone to the table."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlencode

import segno
from flask import request
from markupsafe import Markup

from .current import service
from .guard import host_name


@dataclass(frozen=True)
class Invitation:
    address: str
    code: str

    @property
    def qr(self) -> Markup:
        link = f"{self.address}/join?{urlencode({'code': self.code})}"
        return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", lineclass=None))


def invitation() -> Invitation:
    """An address that works for this phone works for its neighbour. A name may not resolve for both."""
    try:
        is_shared = not ipaddress.ip_address(host_name()).is_loopback
    except ValueError:
        is_shared = False
    return Invitation(
        request.host_url.removesuffix("/") if is_shared else service().address(), service().gate.table_code
    )
