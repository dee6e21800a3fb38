"""What markup shows is decided once, so every verb sees the same text."""

import kootable
import pytest
from tables import column, second


def by_extract(markup):
    return second(column(markup, "other", datatype="string"))[0]


def by_mine(markup):
    (table,) = kootable.mine("".join(f"<div><h3>{name}</h3><p>{markup}</p></div>" for name in ("Ash", "Elm", "Oak")))
    return table[0].text.removeprefix("Ash ")


def by_find(markup):
    (table,) = kootable.find({"size": {"labels": ["size"]}}, f"<dl><dt>Size<dd>{markup}</dl>")
    return table[0]["size"]


@pytest.mark.parametrize("verb", [by_extract, by_mine, by_find])
@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("1<b>2</b>3 kg", "123 kg"),
        ("12<span hidden>9</span> kg<script>7</script>", "12 kg"),
        ("12<br>345", "12 345"),
        ("12<font size=1>3</font>", "12 3"),
        ("12<button>3</button>", "12 3"),
        ("5 m<sup>2</sup>", "5 m²"),
        ("5 m<span style='vertical-align: super'>2</span>", "5 m²"),
        ("log<b>10</b><sub>2</sub>", "log10₂"),
        ("7<svg><desc>An icon</desc><text>8</text></svg>", "7 8"),
        ("7 <video>Your browser plays no video</video>", "7"),
        ("<ruby>漢<rt>kan</rt></ruby>", "漢"),
    ],
)
def test_every_verb_sees_the_same_text(verb, markup, text):
    assert verb(markup) == text


@pytest.mark.parametrize("struck", ["<del>6</del>", "<span style='text-decoration: line-through'>6</span>"])
def test_a_struck_value_never_joins_its_replacement(struck):
    assert [verb(f"{struck}9") for verb in (by_extract, by_mine, by_find)] == ["9", "6 9", "9"]
