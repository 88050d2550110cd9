"""waitress, set up for many long-lived streams."""

import gc
import logging
import socket
from typing import cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from .errors import ErrorBody, Problem
from .stream import MOST_STREAM_THREADS

_SPARE_THREADS = 16  # for actions and pages while every stream is taken
_MOST_CONNECTIONS = 800  # under the usual limit of 1,024 open files
_IDLE_SECONDS = 20  # after which a connection with no request is closed
LARGEST_BODY = 40_000_000  # bytes: a 48-megapixel photo. waitress reads a body whole before the app sees it
_MOST_QUEUED_OUTPUT = 128_000  # bytes for one connection; a stream keeps a buffer this large
_UNANSWERED_MILLISECONDS = 30_000  # after this a phone that vanished from the Wi-Fi frees its thread


class _JsonErrorTask(ErrorTask):
    """Gives waitress's own refusals the API's shape."""

    def execute(self) -> None:
        error = cast(HTTPRequestParser, self.request).error  # the stubs give `request` the wrong type
        assert error is not None
        code = "too-large" if error.code in (413, 431) else "malformed"
        problem = Problem(code=code, message=f"{error.reason}: {error.body}")
        body = ErrorBody(error=problem).model_dump_json(exclude_none=True).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask


class Server:
    """Serves an app on a socket that is already bound."""

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            app,
            sockets=[listener],
            threads=MOST_STREAM_THREADS + _SPARE_THREADS,
            connection_limit=_MOST_CONNECTIONS,
            channel_timeout=_IDLE_SECONDS,
            cleanup_interval=_IDLE_SECONDS // 4,
            channel_request_lookahead=1,  # lets a stream see that its client has gone
            asyncore_use_poll=True,
            max_request_body_size=LARGEST_BODY,
            outbuf_high_watermark=_MOST_QUEUED_OUTPUT,
            ident="companion",
        )
        assert isinstance(self._server, BaseWSGIServer)  # as it is for one socket
        self._server.channel_class = _Channel
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            option = (socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MILLISECONDS)
            self._server.adj.socket_options = [*self._server.adj.socket_options, option]

    def run(self) -> None:
        """Serve until `SystemExit` or `KeyboardInterrupt` is raised in this thread."""
        gc.freeze()  # walking through all that was loaded takes as long as building a page of the records
        self._server.run()
