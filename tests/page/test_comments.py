"""The parser gives comments no position, so the page finds them in its source."""

import kootable

TABLE = "<table><tr><th>Crop<th>Sacks<tr><td>Oats<td>4</table>"


def test_equal_comments_each_have_their_own_line():
    page = f"<p>\r\n<!--{TABLE}-->\r\n\r\n<!--{TABLE}-->"
    assert [table.line for table in kootable.extract(page, comments=True)] == [2, 4]


def test_an_ignore_comment_is_reported_where_it_starts():
    page = "<!-- no kootable-ignore here -->\n<p>a <!-- kootable-ignore --> <!-- kootable-ignore -->"
    assert [(finding.line, finding.column) for finding in kootable.lint(page)] == [(2, 6), (2, 31)]
