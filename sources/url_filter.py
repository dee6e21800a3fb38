"""Choosing pages by their URL."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..page.source import Source
from ..support.errors import KootableError
from ..support.wording import counted, option


def pages_matching(
    sources: Iterable[Source | KootableError], expressions: Sequence[str]
) -> Iterator[Source | KootableError]:
    """The pages whose URL, or else whose path, holds a match of any expression. If none does, that is an error."""
    wanted = url_patterns("url", expressions)
    has_match, passed_over, example = False, 0, ""
    for source in sources:
        if not isinstance(source, Source):
            yield source
        elif any(expression.search(source.url or source.name) for expression in wanted):
            has_match = True
            yield source
        else:
            passed_over, example = passed_over + 1, source.name
    if passed_over and not has_match:
        raise KootableError(f"{option('url')} matches none of {counted(passed_over, 'page')}, such as {example}")


def url_patterns(name: str, expressions: Iterable[str]) -> list[re.Pattern[str]]:
    """The regular expressions of the option `name`."""
    try:
        return [re.compile(each) for each in ([expressions] if isinstance(expressions, str) else expressions)]
    except re.error as error:
        given = option(name, error.pattern)
        raise KootableError(f"{given}: {error}; write a regular expression, as in /docs/") from None
