"""Writing through kills, full disks and Windows's ways."""

import errno
import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game2048 import files, web
from game2048.files import write_atomically
from game2048.web import publishing


def everything_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_full_disk_names_the_file_and_leaves_it_whole(tmp_path, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(OSError, match=r"No space left on device: '.*[/\\]a\.json'"):
        write_atomically(path, b"new")
    assert (path.read_text(), everything_in(tmp_path)) == ("old", ["a.json"])


@pytest.mark.parametrize(("refusals", "content"), [(2, "new"), (3, "old")])
def test_a_file_that_windows_holds_open_is_waited_for(tmp_path, monkeypatch, refusals, content):
    path, replace, tries = tmp_path / "a.json", Path.replace, itertools.count()

    def held_open(draft, target):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    path.write_text("old")
    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(files, "_WAITS", (0, 0))
    if content == "new":
        write_atomically(path, b"new")
    else:
        with pytest.raises(PermissionError):
            write_atomically(path, b"new")
    assert (path.read_text(), everything_in(tmp_path)) == (content, ["a.json"])


class Killed(BaseException):
    pass


@pytest.mark.parametrize("next_version", "bc")
@pytest.mark.parametrize("writes", range(5))
def test_a_build_killed_at_any_write_is_finished_by_the_next(
    tmp_path, monkeypatch, writes, next_version
):
    def build(version):
        release = dict.fromkeys(["index.html", "sw.js", f"assets/{version}/a.js"], version.encode())
        monkeypatch.setattr(publishing, "site_files", release.copy)
        web.build(tmp_path)

    def write_until_killed(path, content):
        if next(count) == writes:
            path.with_name(f".{path.name}.draft").write_bytes(content[:1])
            raise Killed
        write_atomically(path, content)

    build("a")
    (tmp_path / ".index.html.4242.draft").touch()
    (tmp_path / ".mine.txt.draft").touch()
    count = itertools.count()
    monkeypatch.setattr(publishing, "write_atomically", write_until_killed)
    with pytest.raises(Killed):
        build("b")
    build(next_version)
    assert (tmp_path / "index.html").read_text() == next_version
    assert everything_in(tmp_path) == [
        *(".game2048-files.json", ".mine.txt.draft", "assets", "assets/a", "assets/a/a.js"),
        *(f"assets/{next_version}", f"assets/{next_version}/a.js", "index.html", "sw.js"),
    ]


def test_output_that_has_no_arrows_gets_lookalikes():
    program = """if True:
        import click
        from game2048 import cli
        cli._commands.command("show")(lambda: click.echo("\\u2190 4\\xd74 \\u263a"))
        cli.main(["show"])
    """
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert output.decode("cp1252").strip() == "< 4×4 ?"
