"""A database that version 0.1.0 wrote, by `kootable extract ponds.html birds.html -o tables.db`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from ponds import PONDS, page

BIRDS = page({"Bird": "stub", "Count": "integer"}, [["Rook", "4"]], caption="Birds")


def rows(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def contents(path, name):
    """All that version 0.1.0 keeps of a table."""
    return [
        rows(path, f"SELECT * FROM {name}"),
        rows(path, f"SELECT name, type FROM pragma_table_info('{name}')"),
        rows(path, f"SELECT source, table_index, caption FROM kootable_tables WHERE table_name = '{name}'"),
        rows(path, f"SELECT column_name, unit, scale, marks FROM kootable_columns WHERE table_name = '{name}'"),
        rows(path, f"SELECT kind, mark, text FROM kootable_notes WHERE table_name = '{name}'"),
    ]


def names(path):
    return [name for (name,) in rows(path, "SELECT table_name FROM kootable_tables ORDER BY 1")]


@pytest.fixture
def database(tmp_path):
    return shutil.copyfile(Path(__file__).with_name("tables.db"), tmp_path / "tables.db")


def test_another_page_is_added_and_the_rest_stays_whole(cli, tmp_path, database):
    before = contents(database, "ponds"), contents(database, "birds")
    assert all(before[0]) and len(before[0][0]) == 3
    (tmp_path / "more.html").write_text(BIRDS.replace("Rook", "Wren"))
    assert cli("extract", "more.html", "-o", database).returncode == 0
    assert (contents(database, "ponds"), contents(database, "birds")) == before
    assert rows(database, "SELECT * FROM birds_2") == [("Wren", 4)]


def test_the_same_command_replaces_its_tables_with_equal_ones(cli, tmp_path, database):
    before = contents(database, "ponds"), contents(database, "birds")
    (tmp_path / "ponds.html").write_text(PONDS, encoding="utf-8")
    (tmp_path / "birds.html").write_text(BIRDS)
    assert "2 tables replaced" in cli("extract", "ponds.html", "birds.html", "-o", "tables.db").stderr
    assert (contents(database, "ponds"), contents(database, "birds")) == before
    assert names(database) == ["birds", "ponds"]


def test_from_another_folder_the_name_is_updated_and_the_old_rows_kept(cli, tmp_path, database):
    before, site = contents(database, "birds"), tmp_path / "site"
    rows(database, "CREATE VIEW mine AS SELECT Bird FROM birds")
    site.mkdir()
    (site / "birds.html").write_text(BIRDS.replace("Rook", "Wren"))
    assert "renamed to end in _old" in cli("extract", "birds.html", "-o", "../tables.db", cwd=site).stderr
    assert "1 table replaced" in cli("extract", "birds.html", "-o", "../tables.db", cwd=site).stderr
    assert names(database) == ["birds", "birds_old", "ponds"]
    assert (rows(database, "SELECT * FROM mine"), contents(database, "birds_old")) == ([("Wren",)], before)
