"""Getting a phone to the table: the code prompt, the invitation and new codes."""

from datetime import timedelta

from flask import Blueprint, Response, jsonify, make_response, redirect, render_template, request
from pydantic import BaseModel

from .current import service
from .errors import HttpError
from .guard import PASS_COOKIE, actor, require_host
from .invitation import invitation
from .openapi import documented

routes = Blueprint("joining", __name__)

_PASS_LIFE = timedelta(days=400)  # the longest that browsers allow


class NewCodes(BaseModel):
    table_code: str
    host_key: str


@routes.route("/join", methods=["GET", "POST"])
def join() -> Response:
    code = request.values.get("code", "").strip()
    is_volunteer = "volunteer" in request.form
    if not (code or is_volunteer):
        return make_response(render_template("join.html", problem=None))
    gate = service().gate
    admitted = gate.try_code(code, request.remote_addr or "") if code else None
    if code and admitted is None:
        raise HttpError(
            401, "no-valid-code", "That code is wrong. Ask somebody who has joined to tap Invite."
        )
    before = gate.read_pass(request.cookies.get(PASS_COOKIE, ""))
    is_host = any(each and each.is_host for each in (admitted, before)) or gate.volunteer()
    if not (admitted or is_host):
        raise HttpError(
            403, "not-yours", "The minute is over, or another phone was first. Hold Confirm again."
        )
    return _with_pass(make_response(redirect("/", 303)), is_host=is_host)


@routes.get("/invite")
def invite() -> str:
    return render_template(
        "invite.html",
        invitation=invitation(),
        host_key=service().gate.host_key if actor().is_host else None,
        view=service().table.state.view(actor()),
    )


@routes.post("/api/codes")
@documented(gives=NewCodes)
def rotate_codes() -> Response:
    """Replace the table code and the host key (host only). Every other phone must join again."""
    require_host()
    gate = service().gate
    gate.rotate()
    response = jsonify(NewCodes(table_code=gate.table_code, host_key=gate.host_key).model_dump())
    return _with_pass(response, is_host=True) if actor().device else response


def _with_pass(response: Response, *, is_host: bool) -> Response:
    cookie = service().gate.issue_pass(request.cookies.get(PASS_COOKIE, ""), is_host=is_host)
    response.set_cookie(PASS_COOKIE, cookie, max_age=_PASS_LIFE, httponly=True, samesite="Lax")
    return response
