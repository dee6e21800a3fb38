import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# Seeded and quick by default; `--hypothesis-profile long` searches at length.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("long", deadline=None, max_examples=5000, database=None)
settings.load_profile("quick")

# A shell starts a background job with Ctrl-C ignored, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Done(subprocess.CompletedProcess):
    @property
    def json(self):
        return json.loads(self.stdout)


@pytest.fixture
def cli(tmp_path):
    """Run the real command in the test's folder. No run may end in a traceback or an internal error."""

    def run(*words, stdin=None, env=None, cwd=tmp_path):
        argv = [sys.executable, "-m", "kootable", *map(str, words)]
        data = stdin.encode() if isinstance(stdin, str) else stdin or b""
        done = subprocess.run(argv, input=data, capture_output=True, cwd=cwd, env={**os.environ, **(env or {})})
        out, err = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
        assert "Traceback" not in err and "internal error" not in err, err
        return Done(argv, done.returncode, out, err)

    return run


@pytest.fixture(scope="session")
def project():
    return Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def require():
    """`require(found, reason)` skips a test on a user's machine that lacks a program, but fails it in CI."""

    def check(found, reason):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        return found

    return check


@pytest.fixture(scope="session")
def chromium(require):
    """The path of the Chromium on PATH."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return require(next(filter(None, map(shutil.which, names)), None), "Chromium is not on PATH")


@pytest.fixture
def browser_page(chromium):
    """A Playwright page in headless Chromium."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page()
        browser.close()


@pytest.fixture(scope="session")
def node_module(project, require):
    """`node_module("axe-core/axe.min.js")` is the path of a file that npm installed."""

    def find(name):
        path = Path(os.environ.get("KOOTABLE_NODE_MODULES", project / "node_modules"), name)
        require(path.exists(), f"{name} is missing; run `npm install --no-save vnu-jar axe-core`")
        return path

    return find


@pytest.fixture(scope="session")
def checkout_copy(project):
    """`checkout_copy(folder)` copies the project there, less what git ignores."""
    ignored = [line.strip("/") for line in (project / ".gitignore").read_text().split()]

    def copy(folder):
        return shutil.copytree(project, folder, ignore=shutil.ignore_patterns(".git", *ignored), dirs_exist_ok=True)

    return copy
