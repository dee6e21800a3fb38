"""The JSON that version 0.1 wrote opens whole in `generate`."""

import json
from pathlib import Path

STORED = Path(__file__).parent / "tables.json"
KEPT = ("name", "path", "type", "unit", "scale", "stub", "marks", "notes")


def test_released_json_generates_the_same_tables(cli):
    done = cli("generate", STORED)
    assert (done.returncode, done.stderr) == (0, "")
    found = json.loads(cli("extract", "-", "--format", "json", stdin=done.stdout).stdout)["tables"]
    stored = json.loads(STORED.read_text("utf-8"))["tables"]
    assert len(stored) == 2
    for old, new in zip(stored, found, strict=True):
        assert all(old[key] == new[key] for key in ("id", "caption", "notes", "parent"))
        assert [[*map(column.get, KEPT)] for column in old["columns"]] == [
            [*map(column.get, KEPT)] for column in new["columns"]
        ]
        for was, now in zip(old["records"] + old["summary"], new["records"] + new["summary"], strict=True):
            assert (was["values"], was.get("group")) == (now["values"], now.get("group"))
            assert all(now["annotations"][name] == each for name, each in was.get("annotations", {}).items())
