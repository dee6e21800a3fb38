"""Fixing, beside linting the same pages: no other tool fixes tables."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import inputs
import kootable
from harness import KOOTABLE, SHARED, Result, Unavailable, call, race, usage

_LINT = [KOOTABLE, "lint", "--no-config", "--jobs", "1"]


def _with_notes(count: int) -> str:
    notes = "".join(f'<tr><td colspan="10">Note: plot {n} was weighed wet.</td></tr>' for n in range(count))
    return inputs.page(inputs.ordinary(inputs.rows(20)).replace("</table>", f"{notes}</table>"))


def _loops(count: int) -> str:
    rows = "{% for plot in plots %}<tr><th>{{ plot }}</th><td>{{ n }}</td></tr>{% endfor %}<!-- end -->" * count
    return f"<table><tr><th>Plot</th><th>Trees</th></tr>{rows}</table>"


def measure(folder: Path) -> Iterator[Result]:
    for name, make in (("footer notes", _with_notes), ("loops of a template", _loops)):
        small, large = make(400), make(4_000)
        yield race(
            f"API, unsafe fixes with 4,000 {name}",
            call(lambda: kootable.fix(large, unsafe=True)),  # noqa: B023
            "itself, ten times 400",
            call(lambda: [kootable.fix(small, unsafe=True) for _ in range(10)]),  # noqa: B023
            0.7,
        )
    file = folder / "page.html"
    for name, rows in (("one small table", 5), ("20,000 × 10", 20_000)):
        file.write_text(inputs.page(inputs.ordinary(inputs.rows(rows))), encoding="utf-8")
        lint, fix = usage([*_LINT, file]), usage([*_LINT, "--fix", "--unsafe-fixes", file])
        yield Result(f"unsafe fixes, {name}", fix[0], "lint", lint[0])
        yield Result(f"unsafe fixes, {name}", fix[1], "lint", lint[1], 1 / 2.5, "MB")
    pages = SHARED / "data/pages"
    if not pages.is_dir():
        raise Unavailable(f"{pages} is missing")
    copy = shutil.copytree(pages, folder / "pages", copy_function=shutil.copyfile)
    copy.chmod(0o755)
    lint = usage([*_LINT, copy])
    yield Result(
        "unsafe fixes, real pages", usage([*_LINT, "--fix", "--unsafe-fixes", copy])[0], "lint", lint[0], 1 / 5
    )
