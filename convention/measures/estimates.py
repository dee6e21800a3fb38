"""The columns that are about each row's variable, and not in its unit: its sample size, its coefficient in a model."""

from collections.abc import Iterator, Sequence

from ...spec.vocabulary import word_set
from ...support.phrases import lowered, mentions, phrases
from .figures import NumberColumn


def unlike_their_rows(columns: Sequence[NumberColumn], headings: Sequence[str]) -> Iterator[NumberColumn]:
    is_of_model = any(mentions(text, "quantities.estimates") for text in headings)
    follows_estimate = False
    for column in columns:
        header = column.path[-1] if column.path else ""
        is_spread = mentions(header, "numbers.deviation", "numbers.interval")
        is_small = is_of_model and all(form.digits < 2 and form.decimals > 1 for form in column.forms)
        follows_estimate = (follows_estimate and is_spread) or is_small or _names_estimate(header)
        if follows_estimate or (len(columns) > 1 and lowered(header) in word_set("quantities.sample_sizes")):
            yield column


def _names_estimate(header: str) -> bool:
    """`Adjusted β` does, and the protein `IL-1β` does not."""
    return any(not header[: each.start][-1:].strip() for each in phrases("quantities.estimates").find(header))
