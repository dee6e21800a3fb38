"""A schema of version 1 gives the records that it gave in 0.1.0, which wrote the files in schema/."""

from pathlib import Path

FOLDER = Path(__file__).with_name("schema")


def test_the_records_keep_their_names_and_types(cli):
    done = cli("extract", "page.html", "--schema", "schema.json", "--format", "csv", cwd=FOLDER)
    assert (done.returncode, done.stdout.splitlines()) == (0, (FOLDER / "records.csv").read_text().splitlines())
    # That release took GF for gigafarads.
    assert done.stderr.count("\n") == 1 and "'GF'" in done.stderr and "write the schema again" in done.stderr


def test_lint_holds_the_page_to_it(cli, tmp_path):
    arguments = "--schema", FOLDER / "schema.json", "--select", "schema-mismatch"
    assert cli("lint", FOLDER / "page.html", *arguments).returncode == 0
    (tmp_path / "changed.html").write_text((FOLDER / "page.html").read_text().replace("(kg)", "(m)"))
    assert cli("lint", "changed.html", *arguments).returncode == 1
