"""Linting and fixing one page under the user's settings. The command line and the Python API both come here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..convention.model.profiles import PROFILES
from ..extractor.tables.reading import Readings
from ..page.source import Source
from ..support.errors import KootableError
from ..support.wording import option
from .engine import check, parse
from .finding import Finding
from .ignores import apply_ignores
from .linted import Linted
from .names import rule_names
from .rules import RULES

if TYPE_CHECKING:
    from ..extractor.contracts.contract import Contract
    from .config import Config
    from .fixer import Fixed
    from .known import Entry


class LintOptions:
    """What was asked for in this run, which outranks the configuration."""

    def __init__(
        self,
        profile: str | None,
        select: str | Iterable[str] | None,
        ignore: str | Iterable[str] | None,
        schema: str | PathLike[str] | Mapping[str, Any] | None = None,
    ) -> None:
        if profile not in (None, *PROFILES):
            raise KootableError(f"there is no profile {profile!r}; use one of {', '.join(PROFILES)}")
        self.profile = profile
        self.select = rule_names(select or (), option("select"))
        self.ignore = rule_names(ignore or (), option("ignore"))
        self.schema: Contract | None = None
        if schema is not None:
            from ..extractor.contracts.loading import load_contract

            self.schema = load_contract(schema if isinstance(schema, Mapping) else Path(schema))


class Linter:
    """The rules for the page at `path`. `known` is what a baseline records for it."""

    def __init__(
        self, choices: LintOptions, config: Config | None, path: Path | None, known: list[Entry] | None = None
    ) -> None:
        self.profile = choices.profile or (config and config.profile) or PROFILES[0]
        self.schema, self.known = choices.schema, known
        self.severity = config.severity if config else {}
        rules = (
            choices.select
            or (config and config.select)
            or frozenset(name for name, rule in RULES.items() if self.profile in rule.profiles)
        )
        if config:
            rules -= config.ignored_in(path) - (choices.select & config.ignore)
        self.rules = rules - choices.ignore - (set() if self.schema else {"schema-mismatch"})

    @contextmanager
    def lint(self, source: Source) -> Iterator[Linted]:
        """The page is freed when the block ends; its findings stay valid."""
        with parse(source) as readings:
            linted = self._shown(readings, check(readings, self.profile, self.rules, schema=self.schema))
            for finding in linted.findings if self.severity else ():
                finding.severity = self.severity.get(finding.rule, finding.severity)
            yield linted

    def fix(self, source: Source, *, unsafe: bool) -> Fixed:
        """Mends only what `lint` would show."""
        from .fixer import fix_page

        return fix_page(
            source,
            profile=self.profile,
            rules=self.rules,
            unsafe=unsafe,
            skip=lambda readings, findings: self._shown(readings, findings).findings,
        )

    def _shown(self, readings: Readings, findings: list[Finding]) -> Linted:
        linted = Linted(readings, apply_ignores(readings, findings, self.rules))
        if not self.known:
            return linted
        from .known import without_known

        return without_known(linted, self.known)
