"""The examples in the README and the docs are run, and their links followed."""

import doctest
import re
import shlex
import shutil

import pytest
from helpers import FIXTURES, ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        if found := re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            yield pytest.param("\n".join(found), id=page.name)


@pytest.mark.parametrize("text", list(blocks("pycon")))
def test_python_examples(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert attempted and not failed


@pytest.mark.parametrize("text", list(blocks("console")))
def test_command_examples(text, tmp_path):
    shutil.copy(FIXTURES / "v1" / "record.json", tmp_path / "game.json")
    for example in text.split("$ game2048 ")[1:]:
        line, _, shown = example.partition("\n")
        result = command(*shlex.split(line), cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        wanted, got = shown.strip() + "\n", result.stdout.strip() + "\n"
        assert doctest.OutputChecker().check_output(wanted, got, doctest.ELLIPSIS), got


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
