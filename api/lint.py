"""`kootable.lint`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from ..sources.inputs import PageInput, sources_of
from ..validator.finding import Finding
from ..validator.project import Project


def lint(
    source: PageInput,
    *,
    profile: str | None = None,
    select: str | Iterable[str] | None = None,
    ignore: str | Iterable[str] | None = None,
    ignore_tables: str | Iterable[str] | None = None,
    schema: str | PathLike[str] | Mapping[str, Any] | None = None,
    config: str | PathLike[str] | None = None,
    baseline: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> list[Finding]:
    """The findings in a page's tables, in source order.

    `source` is HTML as `str` or `bytes`, a `Path` to a file or folder, an open file, or what `fetch` returns. The
    other arguments are the options of `kootable lint`. No configuration is read unless `config` names its file.
    """
    project = Project(
        profile, select, ignore, ignore_tables=ignore_tables, schema=schema, config=config, baseline=baseline
    )
    findings = []
    for page in sources_of(source, encoding, project.extensions()):
        if linter := project.linter_for(page):
            with linter.lint(page) as linted:
                findings += linted.findings
    return findings
