"""Every command and program in the manual runs, and every link in it leads somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from kootable.cli.main import VERBS

PROJECT = Path(__file__).resolve().parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.M | re.S)
ENVIRONMENT = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def run_commands(script, folder):
    # The README's two set-up commands are run by .ci/run, since one of them starts these tests.
    commands = [line for line in script.replace("\\\n", " ").splitlines() if line.strip() and "-m venv" not in line]
    for command in commands:
        assert "://" not in command, "a command that needs a site belongs in a block marked `not run`"
        done = subprocess.run(["bash", "-c", command], cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, f"{command}\n{done.stderr}"


WITH_EXAMPLES = [
    page for page in [*PAGES, PROJECT / "tests/released/manual.md"] if BLOCK.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_run(page, checkout_copy, tmp_path, request):
    folder = checkout_copy(tmp_path / "checkout")
    program = ""
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if "--render" in code:
            request.getfixturevalue("chromium")
        if language == "sh":
            run_commands(code, folder)
        else:
            program += code
    done = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_has_a_working_example_and_documented_options(verb, cli, checkout_copy, tmp_path):
    shown = cli(verb, "--help").stdout
    example = shown.partition("example:\n")[2]
    assert example.strip().startswith(f"kootable {verb}")
    if "://" not in example:  # a crawl needs a site; test_crawl.py starts its own
        run_commands(example, checkout_copy(tmp_path / "checkout"))
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [option for option in set(re.findall(r"(?<=  )--[a-z-]+", shown)) if option not in manual] == []


@pytest.mark.parametrize("page", [*PAGES, PROJECT / "spec/convention.md"], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\(((?!https?:)[\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
