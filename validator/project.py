"""Which pages are linted, and with which rules: the user's options, the configuration and the baseline together."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..convention.model.profiles import PROFILES
from ..page.loader import PAGE_EXTENSIONS
from ..page.source import Source
from ..support.errors import KootableError
from ..support.wording import option
from .config import Config, config_in, load_config
from .linter import Linter
from .rule_names import rule_names
from .rules import RULES
from .selected_tables import whole_table_ignores

if TYPE_CHECKING:
    from .baseline import Baseline
    from .baseline_matching import BaselineEntry


class Project:
    """The options outrank the configuration. With `find_config` and no `config`, each page takes its nearest."""

    def __init__(
        self,
        profile: str | None = None,
        select: str | Iterable[str] | None = None,
        ignore: str | Iterable[str] | None = None,
        *,
        ignore_tables: str | Iterable[str] | None = None,
        schema: str | os.PathLike[str] | Mapping[str, Any] | None = None,
        config: str | os.PathLike[str] | None = None,
        baseline: str | os.PathLike[str] | None = None,
        find_config: bool = False,
        use_baseline: bool = True,
    ) -> None:
        if profile not in (None, *PROFILES):
            raise KootableError(f"there is no profile {profile!r}; use one of {', '.join(PROFILES)}")
        self._profile = profile
        self._select = rule_names(select or (), option("select"))
        self._ignore = rule_names(ignore or (), option("ignore"))
        self._table_ignores = whole_table_ignores(ignore_tables or (), option("ignore_tables"))
        self._schema = None
        if schema is not None:
            from ..extractor.contracts.loading import load_contract

            self._schema = load_contract(schema if isinstance(schema, Mapping) else Path(schema))
        self._config = load_config(Path(config)) if config else None
        self._finds_config = find_config and not config
        self._nearest: dict[Path | None, Config | None] = {}
        self._above: dict[Path, Config | None] = {}
        self._baseline_file, self._uses_baseline = Path(baseline) if baseline else None, use_baseline
        self._baselines: dict[Path, Baseline] = {}
        self._baseline_for(self._config)
        self._default_linter = self._linter(None, None, [])

    def extensions(self, folder: Path | None = None) -> Sequence[str]:
        """Which files in a folder are pages."""
        config = self._config_in(folder)
        return (config and config.extensions) or PAGE_EXTENSIONS

    def extensions_for(self, names: Iterable[str]) -> list[str]:
        """Those of all the named folders. A bad configuration for any name raises here, before there is output."""
        found: dict[str, None] = {}
        for path in map(Path, names):
            if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises for a name that is too long)
                found |= dict.fromkeys(self.extensions(path))
            else:
                self._config_in(path.parent)
        return list(found)

    def linter_for(self, source: Source, path: Path | None = None) -> Linter | None:
        """None for a page that the configuration excludes. `path` is the file that content in hand stands for."""
        path = path or source.path
        config = self._config_in(path and path.parent)
        if config and path and config.excludes(path):
            return None
        baseline = self._baseline_for(config)
        known = baseline.of(source.name, path) if baseline else []
        return self._linter(config, path, known) if config or known else self._default_linter

    def _config_in(self, folder: Path | None) -> Config | None:
        """Pages with none of their own, URLs too, take the working folder's."""
        if not self._finds_config:
            return self._config
        if folder not in self._nearest:
            own = folder and self._config_above(Path(os.path.realpath(folder)))
            self._nearest[folder] = own or self._config_above(Path.cwd())
            self._baseline_for(self._nearest[folder])
        return self._nearest[folder]

    def _config_above(self, folder: Path) -> Config | None:
        """The configuration in this absolute folder, or the nearest above it."""
        if folder not in self._above:
            own = config_in(folder)
            self._above[folder] = own or (None if folder.parent == folder else self._config_above(folder.parent))
        return self._above[folder]

    def _baseline_for(self, config: Config | None) -> Baseline | None:
        file = self._baseline_file or (config.baseline if config else None)
        if file is None or not self._uses_baseline:
            return None
        if file not in self._baselines:
            from .baseline import Baseline

            self._baselines[file] = Baseline(file)
        return self._baselines[file]

    def _linter(self, config: Config | None, path: Path | None, known: list[BaselineEntry]) -> Linter:
        profile = self._profile or (config and config.profile) or PROFILES[0]
        rules = (
            self._select
            or (config and config.select)
            or frozenset(name for name, rule in RULES.items() if profile in rule.profiles)
        )
        if config:
            rules -= config.ignored_in(path) - (self._select & config.ignore)
        rules -= self._ignore if self._schema else self._ignore | {"schema-mismatch"}
        linter = Linter(profile, rules, schema=self._schema, known=known, table_ignores=self._table_ignores)
        if config:
            linter.severities, linter.allowed_unsafe = config.severity, config.allowed_unsafe
            linter.table_ignores = self._table_ignores + config.table_ignores
        return linter
