"""A project's `kootable.toml`, or the `[tool.kootable]` of its `pyproject.toml`."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..page.loader import normalised_extensions
from ..spec import load
from ..support.errors import KootableError
from ..support.spelling import did_you_mean
from .finding import Severity
from .rule_names import rule_names
from .selected_tables import table_ignore, whole_table_ignores

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from pathspec import GitIgnoreSpec

_SHAPES = {"array": 'a list, such as ["one", "two"]', "object": "a table of name = value", "string": "text in quotes"}


class Config:
    """Settings that have passed the schema. Patterns are relative to the folder of `file`."""

    def __init__(self, settings: dict[str, Any], file: Path) -> None:
        self.folder = file.parent.resolve()
        self.profile: str | None = settings.get("profile")
        self.select = rule_names(settings.get("select", ()), f"{file}: select")
        self.ignore = rule_names(settings.get("ignore", ()), f"{file}: ignore")
        self.severity: dict[str, Severity] = settings.get("severity", {})
        rule_names(self.severity, f"{file}: severity")
        self.extensions = normalised_extensions(settings.get("extensions", ()))
        self._exclude = _patterns(settings["exclude"], f"{file}: exclude") if "exclude" in settings else None
        place = f"{file}: per-file-ignores"
        self._per_file = [
            (_patterns([pattern], place), rule_names(names, place))
            for pattern, names in settings.get("per-file-ignores", {}).items()
        ]
        self.table_ignores = whole_table_ignores(settings.get("ignore-tables", ()), f"{file}: ignore-tables")
        place = f"{file}: per-table-ignores"
        self.table_ignores += [
            table_ignore(selector, rules, place)
            for selector, names in settings.get("per-table-ignores", {}).items()
            if (rules := rule_names(names, place))
        ]
        self.allowed_unsafe = rule_names(settings.get("allow-unsafe-fixes", ()), f"{file}: allow-unsafe-fixes")
        self.baseline = file.parent / settings["baseline"].replace("\\", "/") if "baseline" in settings else None

    def excludes(self, page: Path) -> bool:
        return self._exclude is not None and self._matches(self._exclude, page)

    def ignored_in(self, page: Path | None) -> frozenset[str]:
        matched = (names for patterns, names in self._per_file if page and self._matches(patterns, page))
        return self.ignore.union(*matched)

    def _matches(self, patterns: GitIgnoreSpec, page: Path) -> bool:
        page = page.parent.resolve() / page.name
        return patterns.match_file(page.relative_to(self.folder) if page.is_relative_to(self.folder) else page.name)


def _patterns(lines: Iterable[str], place: str) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    # People write paths as their shell does, and to git neither `./old` nor `old\a.html` would match anything.
    paths = [line.replace("\\", "/") for line in lines]
    try:
        return GitIgnoreSpec.from_lines(path[1:] if path.startswith("./") else path for path in paths)
    except ValueError as error:
        raise KootableError(f"{place}: {error}; write patterns as in .gitignore") from None


def load_config(file: Path) -> Config:
    """The configuration in a file that the user named."""
    settings = _settings(file)
    if settings is None:
        raise KootableError(f"{file}: there is no [tool.kootable] section; add one, or name another file")
    return Config(settings, file)


def config_in(folder: Path) -> Config | None:
    """The configuration in this very folder."""
    for file in (folder / "kootable.toml", folder / "pyproject.toml"):
        if file.is_file() and (settings := _settings(file)) is not None:
            return Config(settings, file)
    return None


def _settings(file: Path) -> dict[str, Any] | None:
    try:
        content = file.read_bytes()
    except OSError as error:
        raise KootableError(f"{file}: {error.strerror}; check the path and its permissions") from error
    is_shared = file.name == "pyproject.toml"
    if is_shared and b"kootable" not in content.replace(b"\0", b""):  # zeros, if it was saved as UTF-16
        return None  # errors in a file that does not mention us are not ours to report
    import tomllib

    try:
        document = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise KootableError(f"{file}: the file is not UTF-8, which TOML requires; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise KootableError(f"{file}: {error}; mend the TOML there") from None
    tools = document.get("tool")
    # The section header is often copied into kootable.toml along with the settings.
    if isinstance(tools, dict) and "kootable" in tools and (is_shared or len(document) == 1):
        document = tools["kootable"]
    elif is_shared:
        return None
    _validate(document, file)
    return document


def _validate(settings: object, file: Path) -> None:
    from jsonschema import Draft202012Validator

    for error in Draft202012Validator(load("config.schema.json")).iter_errors(settings):
        place = ".".join(step for step in error.path if isinstance(step, str))
        raise KootableError(": ".join(filter(None, (str(file), place, _explained(error)))))


def _explained(error: ValidationError) -> str:
    given: Any = error.instance
    wanted: Any = error.validator_value
    if error.validator == "additionalProperties":
        known = load("config.schema.json")["properties"]
        name = next(name for name in given if name not in known)
        return f"there is no setting {name!r}; {did_you_mean(name, known, 'use ' + ', '.join(known))}"
    if error.validator == "enum":
        return f"{given!r} is unknown; use one of {', '.join(wanted)}"
    if error.validator == "type":
        return f"{given!r} must be {_SHAPES[wanted]}"
    return f"{given!r} is empty; fill it in or remove it"
