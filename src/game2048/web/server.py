"""A small local server. It answers from memory, so no request can reach the disk."""

import errno
import gzip
import os
import socket
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from socketserver import ThreadingTCPServer
from typing import Any

from game2048 import Game, records
from game2048.web.site import site_files

# Python on Windows takes these from the registry, where .js may be plain text.
_TEXT_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_BINARY_TYPES = {".png": "image/png", ".gz": "application/gzip", ".wasm": "application/wasm"}
_EVERYWHERE = ("0.0.0.0", "::")


class Server(ThreadingTCPServer):
    """Serves the site on one port, or raises `OSError`. Call `serve_forever` to run it.

    With a `game`, `review.html#served` shows it.
    """

    daemon_threads = True
    request_queue_size = 128
    # On Windows this option would let two servers share the port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, host: str = "127.0.0.1", port: int = 2048, game: Game | None = None) -> None:
        self._files = site_files()
        if game:
            self._files["game.json"] = records.dumps(game).encode()
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise OSError(
                    f"port {port} is taken, perhaps by another game2048. Stop that, or pass "
                    "--port; saved games stay with the port that they were played on"
                ) from None
            raise OSError(f"cannot listen on {host}, port {port}: {error.strerror}") from None

    @property
    def url(self) -> str:
        host = self.server_address[0]
        return self._url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(str(host), str(host)))

    @property
    def network_url(self) -> str | None:
        """Where other devices find a server that listens everywhere."""
        if self.server_address[0] not in _EVERYWHERE:
            return None
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                # This only picks a route. No packet is sent, and the address is a reserved one.
                probe.connect(("192.0.2.1", 9))
                return self._url(probe.getsockname()[0])
        except OSError:
            return None

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 30

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if name not in self.server._files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        content, suffix = self.server._files[name], PurePosixPath(name).suffix
        self.send_response(HTTPStatus.OK)
        kind = _BINARY_TYPES.get(suffix) or f"{_TEXT_TYPES[suffix]}; charset=utf-8"
        self.send_header("Content-Type", kind)
        if suffix in _TEXT_TYPES and "gzip" in self.headers.get("Accept-Encoding", ""):
            content = gzip.compress(content)
            self.send_header("Content-Encoding", "gzip")
        # Whatever is in a folder has a hash in its path.
        lifetime = "max-age=31536000, immutable" if "/" in name else "no-cache"
        self.send_header("Cache-Control", lifetime)
        self.send_header("Vary", "Accept-Encoding")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        pass
