"""The pre-commit hooks and the GitHub Action."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]


@pytest.fixture
def site(project, tmp_path):
    folder = tmp_path / "site"
    (folder / "old pages").mkdir(parents=True)
    shutil.copy(project / "examples/harvest.html", folder)
    shutil.copy(project / "examples/old-prices.html", folder / "old pages")
    return folder


@pytest.fixture
def action(project, site, tmp_path):
    """Run the action's last step as a runner would, with this environment in place of the one that it installs."""
    definition = yaml.safe_load((project / "action.yml").read_text())
    step = definition["runs"]["steps"][-1]
    (tmp_path / "kootable").symlink_to(Path(sys.executable).parents[1])

    def run(**given):
        inputs = {
            f"${{{{ inputs.{name} }}}}": given.get(name, spec["default"]) for name, spec in definition["inputs"].items()
        }
        env = {
            **os.environ,
            "RUNNER_TEMP": str(tmp_path),
            **{name: inputs[value] for name, value in step["env"].items()},
        }
        argv = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        return subprocess.run(argv, cwd=site, env=env, capture_output=True, text=True)

    return run


def test_the_action_annotates_fails_and_still_writes_its_reports(action, site):
    done = action(sarif="out.sarif", html="out.html")
    assert done.returncode == 1 and "::error file=old pages/old-prices.html," in done.stdout
    assert json.loads((site / "out.sarif").read_text())["runs"][0]["results"]
    assert "Stall rents" in (site / "out.html").read_text()


def test_the_action_takes_paths_and_options_as_words(action, site):
    assert action(paths='harvest.html\n"old pages"', args="--select missing-header").returncode == 0
    assert action(paths="$(touch ran)").returncode == 2 and not (site / "ran").exists()


def test_the_hook_manifest_is_valid(project):
    argv = [sys.executable, "-m", "pre_commit", "validate-manifest", project / ".pre-commit-hooks.yaml"]
    assert subprocess.run(argv).returncode == 0


@pytest.mark.skipif(not os.environ.get("CI"), reason="it installs kootable and its dependencies; set CI=1 to run it")
def test_the_hooks_pass_try_repo(project, site, tmp_path):
    copy = shutil.copytree(project, tmp_path / "copy", ignore=shutil.ignore_patterns(".*", "node_modules", "build"))
    shutil.copy(project / ".pre-commit-hooks.yaml", copy)
    for folder in (copy, site):
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
            subprocess.run([*GIT, *words], cwd=folder, check=True)
    argv = [sys.executable, "-m", "pre_commit", "try-repo", copy, "--all-files", "--color", "never"]
    done = subprocess.run(argv, cwd=site, capture_output=True, text=True)
    checked, fixed = done.stdout.split("- hook id: ")[1:]
    assert "old pages/old-prices.html:18:32: error" in checked and "harvest.html:" not in checked
    assert "files were modified by this hook" in fixed
    assert "datatype-interger" not in (site / "old pages/old-prices.html").read_text()
