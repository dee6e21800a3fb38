"""Linting, beside the W3C's validator."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import inputs
import kootable
from harness import KOOTABLE, SHARED, Result, Unavailable, call, process, race, usage

POSTGRESQL = Path("/usr/share/doc/postgresql-doc-15/html")


def _vnu() -> list[str | Path]:
    folder = Path(os.environ.get("KOOTABLE_NODE_MODULES", Path(__file__).parents[1] / "node_modules"))
    jar = folder / "vnu-jar/build/dist/vnu.jar"
    if not jar.exists() or not shutil.which("java"):
        raise Unavailable("vnu needs Java and `npm install --no-save vnu-jar`")
    return ["java", "-Xss8m", "-jar", jar, "--html"]


def _faulty(rows: int) -> str:
    """One finding in every cell."""
    return inputs.page(inputs.ordinary(inputs.rows(rows), cell='<td align="right">{}</td>'.format))


def measure(folder: Path) -> Iterator[Result]:
    small, large = _faulty(2_000), _faulty(20_000)
    yield race(
        "API, a finding in each of 200,000 cells",
        call(lambda: kootable.lint(large)),
        "itself, ten times 20,000 cells",
        call(lambda: [kootable.lint(small) for _ in range(10)]),
        0.7,
    )
    old = inputs.page(inputs.ordinary(inputs.rows(2_000)))
    yield race(
        "API, unsafe fixes to 2,000 × 10",
        call(lambda: kootable.fix(old, unsafe=True)),
        "lint",
        call(lambda: kootable.lint(old)),
    )
    vnu = _vnu()
    pages = {
        "one small table": (inputs.page(inputs.compliant(inputs.rows(5))), None),
        "a compliant 20,000 × 10 table": (inputs.page(inputs.compliant(inputs.rows(20_000))), None),
        "a finding in each of 200,000 cells": (large, 20),
    }
    for name, (html, target) in pages.items():
        file = folder / "page.html"
        file.write_text(html, encoding="utf-8")
        yield race(name, process(KOOTABLE, "lint", file), "vnu", process(*vnu, file), target, turns=1)
    folders = {"the PostgreSQL manual": (POSTGRESQL, 15, 10), "real pages": (SHARED / "data/pages", None, None)}
    for name, (path, html_target, koo_target) in folders.items():
        if not path.is_dir():
            raise Unavailable(f"{path} is missing" + "; install postgresql-doc-15" * (path == POSTGRESQL))
        theirs = usage([*vnu, *sorted(path.glob("*.html"))])[0]
        for profile, target in (("html", html_target), ("koo", koo_target)):
            ours = min(usage([KOOTABLE, "lint", "--profile", profile, path])[0] for _ in range(3))
            yield Result(f"{name}, --profile {profile}", ours, "vnu", theirs, target)
        ours = min(usage([KOOTABLE, "lint", "--profile", "html", "--jobs", "1", path])[0] for _ in range(3))
        yield Result(f"{name}, --profile html --jobs 1", ours, "vnu", theirs, html_target)
        yield Result(
            f"{name}, --diff --unsafe-fixes",
            usage([KOOTABLE, "lint", "--diff", "--unsafe-fixes", path])[0],
            "vnu",
            theirs,
        )
