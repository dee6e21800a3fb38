"""SARIF 2.1.0, which code scanning services and editors read."""

from collections.abc import Iterator
from json import dumps
from json.encoder import encode_basestring_ascii
from urllib.parse import quote

from ..linted_page import LintedPage
from ..rules import RULES
from . import BaseReport, comma_separated
from .tally import Tally

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_INDEXES = {name: index for index, name in enumerate(RULES)}


class Report(BaseReport):
    def page(self, linted: LintedPage) -> str:
        uri = dumps(self._uri(linted.page.source))
        return ",\n".join(
            f' {{"ruleId": "{found.rule}", "ruleIndex": {_INDEXES[found.rule]}, "level": "{found.severity}", '
            f'"message": {{"text": {_literal(found.message)}}}, '
            f'"locations": [{{"physicalLocation": {{"artifactLocation": {{"uri": {uri}}}, '
            f'"region": {{"startLine": {found.line}, "startColumn": {found.column}}}}}}}]}}'
            for found in linted.findings
        )

    def document(self, parts: Iterator[str], tally: Tally) -> Iterator[str]:
        yield f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{\n"tool": {dumps({"driver": _driver()})},\n'
        yield '"columnKind": "unicodeCodePoints", "results": ['
        yield from comma_separated(parts)
        yield f'\n], "invocations": {dumps([{"executionSuccessful": not tally.refused}])}}}]}}\n'

    def _uri(self, name: str) -> str:
        if name.lower().startswith(("http://", "https://")):
            return quote(name, safe=":/?#[]@!$&'()*+,;=%", errors="replace")
        path = self.in_checkout(name)
        return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")


def _driver() -> dict[str, object]:
    from importlib.metadata import version

    rules = [
        {
            "id": name,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.summary},
            "help": {"text": f"{rule.summary} `kootable rules {name}` explains it, with examples."},
            "defaultConfiguration": {"level": rule.severity},
        }
        for name, rule in RULES.items()
    ]
    return {"name": "kootable", "version": version("kootable"), "rules": rules}


def _literal(message: str) -> str:
    # In a SARIF message, braces make a placeholder and `[text](target)` a link.
    return encode_basestring_ascii(message.replace("{", "{{").replace("}", "}}").replace("](", "] ("))
