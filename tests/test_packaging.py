"""The package as users install it: from a wheel and from git, outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

NOT_SHIPPED = ("tests", "benchmarks", "docs", "examples")


def run(*argv, cwd=None):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(list(map(str, argv)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(checkout_copy, tmp_path_factory):
    folder = checkout_copy(tmp_path_factory.mktemp("any name"))
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repository)  # by way of the sdist
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_source_and_spec_file_and_no_test(repository, wheel):
    tracked = [Path(name) for name in run("git", "ls-files", cwd=repository).splitlines()]
    in_folders = {path for path in tracked if len(path.parts) > 1 and path.parts[0] not in (*NOT_SHIPPED, ".ci")}
    expected = {
        f"kootable/{path.as_posix()}" for path in (*in_folders, *map(Path, ("__init__.py", "__main__.py", "py.typed")))
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_works_beside_a_users_own_extractor(origin, wheel, repository, project, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    packages = Path(run(python, "-c", "import site; print(site.getsitepackages()[0])").strip())
    # The dependencies come from this environment, so that the test needs no network.
    (packages / "dependencies.pth").write_text("\n".join(path for path in sys.path if path.endswith("-packages")))
    wanted = wheel if origin == "wheel" else f"git+{repository.as_uri()}"
    run(python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed", wanted)
    for name in ("extractor", "validator", "convention"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    shutil.copy(project / "examples/harvest.html", tmp_path)

    run(tmp_path / "env/bin/kootable", "lint", "harvest.html", cwd=tmp_path)
    assert '"Trees": 1204' in run(tmp_path / "env/bin/kootable", "extract", "harvest.html", cwd=tmp_path)
    program = "import kootable; print(kootable.__file__, kootable.extract(open('harvest.html', 'rb'))[0].caption)"
    assert run(python, "-c", program, cwd=tmp_path).startswith(f"{packages}/kootable/__init__.py Orchard harvest")
