"""The web app in the test's own process, with no camera."""

import uuid

from companion.cli.eyes import ShelfEyes
from companion.cli.keeping import checked_backups
from vision_models import DiceShelf
from web_ui import Gate, Rig, create_app


class Site:
    def __init__(self, table, store, clock):
        folder = store.folder
        self.backups = checked_backups(store)
        self.address = "http://192.168.1.20:8000"
        self.gate = Gate(folder, clock=clock)
        self.shelf = DiceShelf(folder / "dice")
        self.app = create_app(
            Rig(table, self.gate, ShelfEyes(self.shelf), None, lambda: self.address, self.backups)
        )
        self.app.testing = True

    def stranger(self, address="192.168.1.50"):
        client = self.app.test_client()
        client.environ_base["REMOTE_ADDR"] = address
        return client

    def script(self, code):
        client = self.stranger()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {code}"
        return client

    def phone(self, code=None):
        client = self.stranger()
        assert client.get("/join", query_string={"code": code or self.gate.table_code}).status_code == 303
        return client


def act(client, game, type_, /, **fields):
    return client.post(f"{game}/actions", json={"id": uuid.uuid4().hex, "type": type_, **fields})


def refusal(response):
    return response.status_code, response.json["error"]["code"]
