"""From an edit in the editor to its findings, in elapsed seconds. A tenth of a second feels instant."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import inputs
from harness import Result

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from editors import Editor

_SIZE, _INSTANT = 200_000, 0.1
_PROSE = "<p>" + "The harvest came in late, and the <em>lower</em> plots did best. " * 30 + "</p>\n"
_PIPES = "## Plots\n\n| Plot | Trees | Yield (kg) | Picked |\n|---|---|---|---|\n" + "".join(
    f"| Plot {number} | {number * 7} | {number * 3}.5 | 2026-09-{number + 1:02} |\n" for number in range(25)
)


def _filled(part: str, size: int) -> str:
    return part * round(size / len(part))


def _one_table(table: str, size: int) -> str:
    write = getattr(inputs, table)
    return inputs.page(write(inputs.rows(100 * size // len(write(inputs.rows(100))))))


def _delay(editor: Editor, name: str, text: str) -> float:
    editor.open(name, text)
    delays = []
    for count in range(1, 12):
        start = time.perf_counter()
        editor.change(text + "\n" * count)
        delays.append(time.perf_counter() - start)
    return median(delays)


def measure(folder: Path) -> Iterator[Result]:
    pages = {
        "an article with faulty tables": ("a.html", _filled(_PROSE * 3 + inputs.ordinary(inputs.rows(25)), _SIZE)),
        "one compliant table": ("b.html", _one_table("compliant", _SIZE)),
        "one faulty table": ("c.html", _one_table("ordinary", _SIZE)),
        "Markdown with tables": ("d.md", _filled(f"{_PROSE[3:-5]}\n\n" * 3 + f"{_PIPES}\n", _SIZE)),
    }
    editor = Editor(folder)
    delays = {case: _delay(editor, *page) for case, page in pages.items()}
    large = _delay(editor, "e.html", _one_table("ordinary", 10 * _SIZE))
    editor.close()
    for case, delay in delays.items():
        yield Result(f"an edit to 200 kB, {case}", delay, "a tenth of a second", _INSTANT, 1)
    yield Result(
        "an edit to 2 MB, one faulty table", large, "itself, ten times 200 kB", 10 * delays["one faulty table"], 0.7
    )
