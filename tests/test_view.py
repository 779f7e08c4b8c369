"""`game2048 view`, up to the browser's door."""

import http.client
import socket
import threading
from urllib.parse import urlsplit

import pytest
from helpers import random_game

from game2048 import records
from game2048.cli import main, viewing
from game2048.lab import simulate


@pytest.fixture
def view(monkeypatch):
    """Run the command, and return the address that it opens and the game that it serves."""

    def run(*arguments):
        found = []

        def serve_one_request(server, address):
            threading.Thread(target=server.handle_request).start()
            connection = http.client.HTTPConnection(urlsplit(address).netloc)
            connection.request("GET", "/game.json")
            found.extend([address, records.loads(connection.getresponse().read())])
            connection.close()

        monkeypatch.setattr(viewing, "serve_until_stopped", serve_one_request)
        main(["view", *map(str, arguments)])
        return found

    return run


@pytest.mark.parametrize("name", ["game.json", "solver", "12:30.txt"])
def test_a_file_is_served_as_a_record(view, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    game = random_game(1, size="3x3")
    (tmp_path / name).write_bytes(records.dumps_verse(game).encode("latin-1"))
    address, served = view(name, "--port=0")
    assert address.endswith("/review.html#served") and served.turns == game.turns


def test_a_player_plays_the_game_that_a_run_had_for_that_seed(view):
    results = simulate("helpers:first_legal", 2, jobs=1)
    served = view("helpers:first_legal", "--seed", results.seeds[1], "--port=0")[1]
    assert served.turns == results.replay(1).turns


def test_a_second_viewer_finds_another_port(view, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(viewing, "_PORT", taken.getsockname()[1])
        address, served = view("helpers:first_legal")
    assert urlsplit(address).port != viewing._PORT and served.is_over
