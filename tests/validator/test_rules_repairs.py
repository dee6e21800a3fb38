"""`broken-markup` agrees with html5lib on whether a browser has to repair a table."""

import html5lib
import kootable
from hypothesis import given, settings
from hypothesis import strategies as st

SOUND = (
    "<caption> Harvest </caption> <colgroup> <col> </colgroup> <thead> <tr> <th> Crop </th> </tr> </thead> <tbody> "
    "<tr> <td> <b> Oats </b> </td> <td> <table> <tr> <td> 4 </td> </tr> </table> </td> </tr> </tbody> </table>"
).split()
EXTRAS = [
    *sorted({tag for tag in SOUND if tag[0] == "<"}),
    "<div>",
    "</div>",
    "<form>",
    "<br>",
    "<!-- x -->",
    " ",
    "<script></script>",
]


@settings(max_examples=400)
@given(st.integers(0, len(SOUND) - 1), st.sampled_from(["", *EXTRAS]), st.booleans())
def test_one_slip_is_found_exactly_when_html5lib_repairs_it(position, extra, replaces):
    html = "<!DOCTYPE html><table>" + "".join([*SOUND[:position], extra, *SOUND[position + replaces :]])
    parser = html5lib.HTMLParser()
    parser.parse(html)
    # It has one unnamed error, for leaving out </caption>, which HTML has since allowed.
    errors = [
        name
        for _, name, _ in parser.errors
        if name != "XXX-undefined-error" or html.count("<caption>") <= html.count("</caption>")
    ]
    assert bool(kootable.lint(html, select="broken-markup")) == bool(errors), parser.errors


def test_a_finding_has_html5libs_name_for_the_error():
    (finding,) = kootable.lint("<p>\n<table><tr><td>1</td></tr><td>2</td></table>", select="broken-markup")
    assert finding.message.endswith("put <tr> before it (unexpected-cell-in-table-body)")
