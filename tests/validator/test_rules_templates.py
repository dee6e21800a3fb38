"""Fragments and templates draw no false finding, keep their true ones, and survive fixing."""

import re

import kootable
import pytest
from test_rules import COLS, HEAD, ROW, assert_finds, compliant

RECORD = '<tr><th scope="row">{{ crop.name }}</th><td>{{ crop.sacks|default("<none>") }}</td></tr>'
STUB = '<th scope="row">Oats</th>'
TEMPLATES = [
    compliant("{% for crop in crops %}" + RECORD + "{% endfor %}"),
    compliant(
        "{%- for crop in crops -%}\n" + RECORD + '{% empty %}<tr><td colspan="{{ n }}">None</td></tr>{% endfor %}'
    ),
    compliant("{{#each crops}}" + RECORD + "{{else}}" + ROW + "{{/each}}"),
    compliant("{{> rows}}"),
    compliant('{% include "rows.html" %}'),
    compliant("{{{ rows }}}"),
    compliant("<% crops.each do |crop| %>" + f"<tr>{STUB}<td><%= crop.sacks %></td></tr><% end %>"),
    compliant("<?php foreach ($crops as $c): ?>" + f"<tr>{STUB}<td><?= $c->sacks ?></td></tr><?php endforeach ?>"),
    compliant(f"<tr>{STUB}" + "{% if a > b %}<td>4</td>{% else %}<td>5</td>{% endif %}</tr>"),
    compliant(f"<tr>{STUB}" + "{% for n in sacks %}<td>{{ n }}</td>{% endfor %}</tr>"),
    compliant('{% if odd %}<tr class="odd">{% else %}<tr>{% endif %}' + f"{STUB}<td>4</td></tr>"),
    compliant(f"<tr>{STUB}" + '<td>{% if x %}<a href="a">{% else %}<a href="b">{% endif %}4</a></td></tr>'),
    compliant(f"<tr>{STUB}" + '<td>{% if x %}<b id="n">4</b>{% else %}<i id="n">5</i>{% endif %}</td></tr>'),
    compliant(
        '<tr><th scope="row" rowspan="3">Oats</th><td>4</td></tr>{% for n in two %}<tr><td>5</td></tr>{% endfor %}'
    ),
    compliant("<tr><th {{ attributes }}>Oats</th><td colspan={{ n }}>4</td></tr>"),
    compliant('<tr><th class="{% if x %}a{% endif %}" scope="{{ scope }}">Oats</th><td>4</td></tr>'),
    compliant(ROW + "{# <tr><td>old</td> #}{% comment %}<div>{{ old }}{% endcomment %}{{!-- <td> }} --}}"),
    compliant(cols='<colgroup>{% for c in columns %}<col class="datatype-{{ c.type }}">{% endfor %}</colgroup>'),
    compliant(head='<thead><tr>{% for c in columns %}<th scope="col">{{ c }}</th>{% endfor %}</tr></thead>'),
    compliant(foot="{% block notes %}{% endblock %}"),
    compliant().replace("Harvest", '{% trans "Harvest" %}'),
    compliant().replace(
        "<caption>Harvest</caption>", "{% if a %}<caption>A</caption>{% else %}<caption>B</caption>{% endif %}"
    ),
    compliant().replace("<table>", '{% if wide %}<table class="wide">{% else %}<table>{% endif %}'),
    '<table>{% include "head.html" %}<tbody>' + ROW.replace("<th", '<th class="stub"') + "</tbody></table>",
    "{% macro row(crop) %}<p>{{ crop }}</p><tr><td>4</td></tr>{% endmacro %}",
    '<tr><th scope="row" class="stub">Oats</th><td headers="sacks">4</td></tr>',
    '---\nlayout: none\n---\n{% for c in cs %}<tr><th scope="row" class="stub">{{ c }}</th><td>4</td></tr>{% endfor %}',
    "<td>4</td><td>5</td>",
]
LOOP = "{% for crop in crops %}\n▸<tr><td>{{ crop }}</td></tr>\n{% endfor %}"


@pytest.mark.parametrize("profile", ["koo", "html"])
@pytest.mark.parametrize("html", TEMPLATES)
def test_a_sound_template_draws_nothing(html, profile):
    assert kootable.lint(html, profile=profile) == []


@pytest.mark.parametrize(
    ("rule", "marked"),
    [
        ("uneven-rows", compliant(ROW + LOOP.replace("<td>{{ crop }}</td>", STUB + "<td>1</td><td>{{ n }}</td>"))),
        (
            "missing-scope",
            compliant('{% for c in crops %}<tr>▸<th class="{{ c }}">{{ c }}</th><td>4</td></tr>{% endfor %}'),
        ),
        ("value-mismatch", compliant(RECORD + f"<tr>{STUB}▸<td>many</td></tr>")),
        ("broken-markup", compliant("{% if x %}▸oops" + ROW + "{% endif %}")),
        ("invalid-span", '<tr>▸<td colspan="0">4</td></tr>'),
    ],
)
def test_what_can_be_known_is_still_found(rule, marked):
    assert_finds(marked, rule, "koo")


@pytest.mark.parametrize("html", TEMPLATES)
def test_fixing_keeps_every_template_tag_in_its_place(html):
    old = re.sub(r' scope="(col|row)"| class="(boxhead|stub)"|</?(thead|tbody|tfoot)>', "", html.replace(COLS, ""))
    fixed = kootable.fix(old, unsafe=True)
    added = r' scope="(col|row)"| class="(boxhead|stub)"|\s*</?(thead|tbody|tfoot|colgroup|col class)\b[^>]*>'
    assert re.sub(added, "", fixed).replace("<th>", "<td>").replace("</th>", "</td>") == (
        re.sub(added, "", old).replace("<th>", "<td>").replace("</th>", "</td>")
    )
    assert kootable.fix(fixed, unsafe=True) == fixed


def test_a_fixed_template_renders_what_it_did():
    from jinja2 import Template

    rows = "{% for name, sacks in crops %}\n<tr><th>{{ name }}</th><td>{{ sacks }}</td></tr>\n{% endfor %}"
    old = f"<table><caption>Harvest</caption>{HEAD}\n{rows}\n</table>"
    fixed = kootable.fix(old, unsafe=True)
    assert '<th scope="row" class="stub">{{ name }}' in fixed
    before, after = (Template(source).render(crops=[("Oats", 4), ("Rye", 5)]) for source in (old, fixed))
    assert kootable.extract(after)[0].records == kootable.extract(before)[0].records
    assert after.count("<tfoot>") == after.count("<tbody>") == 1
