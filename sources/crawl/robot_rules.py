"""The rules in a robots.txt, by RFC 9309. The libraries for it match parts of names, and add rules of their own."""

import re
from math import inf

from ..web.urls import escaped, origin_of

# Sites do leave out the colon or the hyphen.
_LINE = re.compile(r"(?i)\s*+(user[- ]?agent|allow|disallow|crawl[- ]delay|sitemap)(?:\s*+:|\s)([^#]*)")
_PRODUCT_TOKEN = re.compile(r"[\w-]++|\*(?!\S)")
_LINE_END = re.compile(r"[\r\n]")


class RobotRules:
    """What the groups for `agent` say, or with none those for `*`."""

    def __init__(self, text: str, agent: str) -> None:
        self.sitemaps: list[str] = []
        self.delay = 0.0
        # Whether each path prefix is allowed.
        self._prefixes: dict[str, bool] = {}
        # For a pattern with * or $: its length, whether it allows, and the pieces between its stars.
        self._patterns: list[tuple[int, bool, list[str]]] = []
        for field, value in self._lines_for(text, agent):
            if field == "crawl-delay":
                self.delay = max(self.delay, _seconds(value))
            elif value:
                self._add(value, is_allowed=field == "allow")
        self._lengths = sorted({*map(len, self._prefixes)}, reverse=True)
        self._patterns.sort(reverse=True)

    def _lines_for(self, text: str, agent: str) -> list[tuple[str, str]]:
        groups: dict[str, list[tuple[str, str]]] = {}
        current: set[str] = set()
        has_rules = False
        for line in filter(None, map(_LINE.match, _LINE_END.split(text))):
            field, value = line[1].lower().replace(" ", "-"), line[2].strip()
            if field == "sitemap":
                self.sitemaps.append(value)
            elif field.startswith("user"):
                current, has_rules = set() if has_rules else current, False
                if (token := _PRODUCT_TOKEN.match(value.lower())) and token[0] in (agent, "*"):
                    current.add(token[0])
                    groups.setdefault(token[0], [])
            else:
                has_rules |= field != "crawl-delay"  # other records do not end a group's list of agents
                for name in current:
                    groups[name].append((field, value))
        return groups.get(agent, groups.get("*", []))

    def _add(self, pattern: str, *, is_allowed: bool) -> None:
        pattern = escaped(pattern)
        if "*" in pattern or pattern.endswith("$"):
            pieces = (pattern[:-1] if pattern.endswith("$") else pattern + "*").split("*")
            self._patterns.append((len(pattern), is_allowed, [*map(_literal, pieces)]))
        else:
            prefix = _literal(pattern)
            self._prefixes[prefix] = is_allowed or self._prefixes.get(prefix, False)

    def allows(self, url: str) -> bool:
        """Whether a normalised URL may be fetched. The longest match decides, and of two as long the Allow."""
        path = _literal(url.removeprefix(origin_of(url)))
        prefix = next((path[:length] for length in self._lengths if path[:length] in self._prefixes), "")
        matching = ((length, allowed) for length, allowed, pieces in self._patterns if _matches(pieces, path))
        return max((len(prefix), self._prefixes.get(prefix, True)), next(matching, (0, False)))[1]


def _literal(text: str) -> str:
    """A pattern escapes * and $ to mean the characters themselves."""
    return text.replace("%2A", "*").replace("%24", "$")


def _matches(pieces: list[str], path: str) -> bool:
    """Whether the path is the pieces with anything between them. A regular expression could backtrack for hours."""
    if len(pieces) == 1 or not path.startswith(pieces[0]):
        return [path] == pieces
    position = len(pieces[0])
    for piece in pieces[1:-1]:
        if (position := path.find(piece, position)) < 0:
            return False
        position += len(piece)
    return path.endswith(pieces[-1], position)


def _seconds(text: str) -> float:
    try:
        return float(text) if 0 <= float(text) < inf else 0
    except ValueError:
        return 0
