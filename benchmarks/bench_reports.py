"""What each report adds to a run with 200,000 findings. No other tool writes them, so the peer is the bare count."""

from collections.abc import Iterator
from pathlib import Path

from harness import KOOTABLE, Result, process


def measure(folder: Path) -> Iterator[Result]:
    page, baseline = folder / "misfits.html", folder / "misfits.baseline.json"
    rows = "".join("<tr>" + "".join(f"<td>no {y} {x}" for x in range(10)) + "\n" for y in range(20_000))
    page.write_text(f'<table><col class="datatype-integer" span="10"><thead><tr>{"<th>N" * 10}<tbody>{rows}</table>')
    lint = (KOOTABLE, "lint", page, "--select", "value-mismatch")
    counting = process(*lint, "--statistics")()
    options: list[tuple[str, str | Path]] = [
        *(("--format", form) for form in ("text", "concise", "json", "sarif", "github", "junit", "html")),
        ("--write-baseline", baseline),
        ("--baseline", baseline),
    ]
    for option, value in options:
        name = f"200,000 findings, lint {option} {value if option == '--format' else 'FILE'}"
        yield Result(name, process(*lint, option, value)(), "lint --statistics", counting)
