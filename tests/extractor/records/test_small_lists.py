"""Short lists of cards, where one odd field weighs much."""

import kootable

NAMES = "Alder table", "Birch chair", "Cedar bench", "Elm stool"


def cards(*fields, above=""):
    items = (f"<li class=card><h3><a href=/{n}>{NAMES[n]}</a></h3><span>{text}</span>" for n, text in enumerate(fields))
    return kootable.mine(f"<html lang=en>{above}<ul>{''.join(items)}</ul>")[0]


def test_a_word_among_numbers_does_not_pair_the_cards():
    assert tuple(cards("2 bed", "3 bed", "Studio", "4 bed")["title"]) == NAMES


def test_a_scale_over_the_list_draws_a_warning():
    amounts = "$412", "$38", "$71", "$9"
    (problem,) = cards(*amounts, above="<h2>Makers (sales in millions)</h2>").problems
    assert "in millions" in problem.message and cards(*amounts, above="<h2>Makers</h2>").problems == []
