"""A model that version 0.1 read gives what that version gave."""

from pathlib import Path

FOLDER = Path(__file__).parent / "model"


def test_a_released_model_gives_the_same_record(cli):
    done = cli("find", "kettle.toml", "kettle.html", "--format", "csv", cwd=FOLDER)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == (FOLDER / "kettle.csv").read_text("utf-8-sig").splitlines()
