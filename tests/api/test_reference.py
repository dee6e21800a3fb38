"""docs/api.md describes all of the public API, as it is."""

import dataclasses
import inspect
import re
from pathlib import Path

import kootable
import pytest

REFERENCE = (Path(__file__).resolve().parents[2] / "docs/api.md").read_text("utf-8")
SHARED = re.search(r"^## Shared arguments\n(.*?)^#", REFERENCE, re.M | re.S)[1]
SECTIONS = {
    name: (arguments, text)
    for name, arguments, text in re.findall(r"^### `(\w+)\(?(.*?)\)?`\n(.*?)(?=^#|\Z)", REFERENCE, re.M | re.S)
}


def named_in(text):
    return set(re.findall(r"`(\w+)[`(=]", text))


def public(test):
    return [name for name in kootable.__all__ if test(getattr(kootable, name))]


def test_each_public_name_has_a_section():
    assert sorted(SECTIONS) == sorted(kootable.__all__)


@pytest.mark.parametrize("name", public(inspect.isfunction))
def test_each_argument_is_listed_in_order_and_explained(name):
    listed, text = SECTIONS[name]
    arguments = list(inspect.signature(getattr(kootable, name)).parameters)
    assert re.findall(r"\w+", listed) == arguments
    assert set(arguments) - named_in(SHARED + text) == set()


@pytest.mark.parametrize("name", public(dataclasses.is_dataclass))
def test_each_attribute_is_explained(name):
    kind = getattr(kootable, name)
    attributes = {field.name for field in dataclasses.fields(kind)} | {key for key in vars(kind) if key[0] != "_"}
    if kind is kootable.Column:  # what takes no part in its equality is the readers' own bookkeeping
        attributes -= {field.name for field in dataclasses.fields(kind) if not field.compare}
    assert attributes - named_in(SECTIONS[name][1]) == set()


def test_type_checkers_see_the_same_names():
    assert sorted(re.findall(r"import (\w+) as \1$", inspect.getsource(kootable), re.M)) == sorted(kootable.__all__)
