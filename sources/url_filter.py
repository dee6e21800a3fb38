"""Choosing pages by their URL."""

import re
from collections.abc import Sequence

from ..page.source import Source
from ..support.errors import KootableError
from ..support.wording import counted, option
from .named import Pages


def pages_matching(sources: Pages, expressions: Sequence[str]) -> Pages:
    """The pages whose URL, or else whose path, holds a match of any expression. If none does, that is an error."""
    wanted = [*map(_compiled, expressions)]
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


def _compiled(expression: str) -> re.Pattern[str]:
    try:
        return re.compile(expression)
    except (re.error, OverflowError) as error:
        raise KootableError(f"{option('url', expression)}: not a regular expression: {error}") from None
