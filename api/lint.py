"""`kootable.lint`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ..page.loader import PAGE_EXTENSIONS
from ..sources.inputs import PageInput, sources_of
from ..validator.baseline import Baseline
from ..validator.config import load_config
from ..validator.finding import Finding
from ..validator.linter import Linter, LintOptions


def lint(
    source: PageInput,
    *,
    profile: str | None = None,
    select: str | Iterable[str] | None = None,
    ignore: str | Iterable[str] | None = None,
    schema: str | PathLike[str] | Mapping[str, Any] | None = None,
    config: str | PathLike[str] | None = None,
    baseline: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> list[Finding]:
    """The faults in a page's tables, in source order.

    `source` is HTML as `str` or `bytes`, a `Path` to a file or folder, an open file, or what `fetch` returns. The
    other arguments are the options of `kootable lint`. No configuration is read unless `config` names its file.
    """
    choices = LintOptions(profile, select, ignore, schema)
    settings = load_config(Path(config)) if config else None
    known = Baseline(Path(baseline)) if baseline else None
    findings = []
    for each in sources_of(source, encoding, (settings and settings.extensions) or PAGE_EXTENSIONS):
        if not (settings and each.path and settings.excludes(each.path)):
            linter = Linter(choices, settings, each.path, known.of(each.name, each.path) if known else None)
            with linter.lint(each) as linted:
                findings += linted.findings
    return findings
