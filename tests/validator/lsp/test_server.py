"""`kootable server`, driven over stdin and stdout as an editor drives it."""

import kootable
import pytest
from editors import Editor

pytest.importorskip("pygls")

PAGE = """<h2>Harvest</h2>
<table>
  <tr><th>Plot</th><th>Yield (kg)</th></tr>
  <tr><th>North 🌳</th><td>12.5</td></tr>
  <tr><th>South</th><td>7.25</td></tr>
</table>"""
MARKDOWN = "# Harvest\n\n| Plot | Yield (kg) |\n|---|---|\n| North 🌳 | 12.5 |\n| South | 7.25 |\n"
RESOLVES = {"textDocument": {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}}}


@pytest.fixture
def start(tmp_path):
    editors = []

    def make(*options, **settings):
        editors.append(Editor(tmp_path, *options, **settings))
        return editors[-1]

    yield make
    assert [editor.close() for editor in editors] == [0] * len(editors)


def codes(diagnostics):
    return [each.get("code") for each in diagnostics]


def mend_all(editor, found):
    for _ in range(10):
        if found:
            found = editor.apply(editor.actions(found[0]["range"])[0])
    return found


@pytest.mark.parametrize(
    ("name", "text", "faulty"),
    [
        ("a page.html", PAGE, "<td>1x2</td>"),
        ("crlf.html", PAGE.replace("\n", "\r\n").replace("<h2>", "\f<h2>"), "<td>1x2</td>"),
        ("minified.html", PAGE.replace("\n", ""), "<td>1x2</td>"),
        ("notes.md", MARKDOWN, "1x2"),
    ],
    ids=["html", "crlf", "minified", "markdown"],
)
def test_open_fix_edit_and_mend(start, name, text, faulty):
    editor = start()
    found = editor.open(name, text)
    assert "missing-datatype" in codes(found)
    assert mend_all(editor, found) == [] and "kg" in editor.text.replace("(kg)", "")
    assert ("\r\n" in text) == ("\r\n" in editor.text)
    clean = editor.text
    [typo] = editor.change(clean.replace("12.5", "1x2"))
    assert (typo["code"], typo["severity"], editor.marked(typo["range"])) == ("value-mismatch", 1, faulty)
    assert editor.actions(typo["range"]) == [] and editor.change(clean) == []
    editor.notify("textDocument/didClose", {"textDocument": {"uri": editor.uri}})
    assert editor.diagnostics() == []


def test_an_action_fixes_one_rule_in_one_table_and_is_worked_out_when_chosen(start):
    editor = start(capabilities=RESOLVES)
    found = editor.open("page.html", f"{PAGE}\n{PAGE}")
    scope = [each for each in found if each["code"] == "missing-scope"][-1]
    [action] = [each for each in editor.actions(scope["range"]) if "missing-scope" in each["title"]]
    assert "edit" not in action and scope in action["diagnostics"]
    editor.apply(editor.request("codeAction/resolve", action)["result"])
    assert editor.text == f"{PAGE}\n{kootable.fix(PAGE, select='missing-scope')}"
    assert "has changed" in editor.request("codeAction/resolve", action)["error"]["message"]


def test_an_editor_may_drop_null_values_from_an_action(start):
    editor = start(capabilities=RESOLVES)
    found = editor.open("page.html", PAGE)
    [action] = [each for each in editor.actions(found[0]["range"]) if "every fix" in each["title"]]
    action["data"] = {key: value for key, value in action["data"].items() if value is not None}
    assert editor.apply(editor.request("codeAction/resolve", action)["result"]) == []


def test_fixing_on_save_is_safe(start):
    editor = start()
    place = editor.open("page.html", PAGE)[0]["range"]
    assert [
        each["title"]
        for each in editor.actions(place)
        if "missing-datatype" in each["title"] and "unsafe" in each["title"]
    ]
    [action] = editor.actions(place, only=["source.fixAll"])
    editor.apply(action)
    assert editor.text == kootable.fix(PAGE) != PAGE


@pytest.mark.parametrize(("language", "text"), [("html", PAGE), ("markdown", MARKDOWN)], ids=["html", "markdown"])
def test_hover_gives_the_type_and_unit(start, language, text):
    editor = start()
    found = editor.open("untitled:Untitled-1", text, language)
    shown = editor.ask("hover", position=editor.position("2.5"))
    assert "12.5" in editor.marked(shown["range"]) and shown["contents"]["kind"] == "plaintext"
    assert shown["contents"]["value"].startswith("Yield (kg): float in kg (inferred)")
    assert shown["contents"]["value"].endswith("12.5 kg")
    assert editor.ask("hover", position=editor.position("Harvest")) is None
    mend_all(editor, found)
    header = editor.ask("hover", position=editor.position("Yield"))
    assert header["contents"]["value"] == "Yield (kg): float in kg (declared)"


def test_it_follows_the_configuration_as_that_changes(start, tmp_path):
    config = tmp_path / "kootable.toml"
    config.write_text('select = ["missing-caption"]\nexclude = ["old/"]\n[severity]\nmissing-caption = "warning"')
    editor = start(capabilities={"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
    assert [(each["code"], each["severity"]) for each in editor.open("page.html", PAGE)] == [("missing-caption", 2)]
    assert "**/kootable.toml" in str(editor.received)
    config.write_text('select = ["missing-tfot"]')
    editor.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": config.as_uri(), "type": 2}]})
    assert "did you mean missing-tfoot?" in editor.diagnostics()[0]["message"]
    config.write_text('select = ["missing-tfoot"]\nexclude = ["old/"]')
    assert codes(editor.change(PAGE)) == ["missing-tfoot"]
    assert editor.open("old/page.html", PAGE) == []


def test_of_thousands_of_findings_the_errors_are_shown(start):
    found = start("--stdio").open(
        "page.html", PAGE.replace("</table>", '<tr><td>a<td align="right">1' * 1500) + "</table>" + PAGE
    )
    assert len(found) == 1001 and "not shown" in found[-1]["message"] and codes(found).count("missing-caption") == 2
