"""A program written against a release keeps working: its names, parameters, flags and pages."""

import json

import pytest
from helpers import FIXTURES
from interface import interface


def accepts_old_calls(old, new):
    def by_position(parameters):
        return [it.rstrip("=") for it in parameters if not it.startswith("*")]

    def names(parameters):
        return {it.strip("*=") for it in parameters}

    def required(parameters):
        return names(it for it in parameters if not it.endswith("="))

    places = by_position(old)
    return (
        by_position(new)[: len(places)] == places
        and names(old) <= names(new)
        and required(new) <= required(old)
    )


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("interface-*.json")), ids=lambda it: it.stem)
def test_all_that_a_release_offered_is_still_there(path):
    promised, now = json.loads(path.read_bytes()), interface()
    broken = {
        name: now.get(name)
        for name, parameters in promised.items()
        if name not in now or not accepts_old_calls(parameters, now[name])
    }
    assert broken == {}


@pytest.mark.parametrize("new", [["b=", "a"], ["a"], ["a", "b"], ["a", "*b="], ["a", "b=", "*c"]])
def test_a_change_that_breaks_a_call_is_noticed(new):
    assert accepts_old_calls(["a", "b="], ["a=", "b=", "c="])
    assert not accepts_old_calls(["a", "b="], new)
