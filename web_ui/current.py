"""The service on which the running app stands."""

from flask import current_app

from companion.service import Service


def service() -> Service:
    found: Service = current_app.extensions["service"]
    return found
