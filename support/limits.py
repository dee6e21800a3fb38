"""The stated limits, set well above real pages so that only hostile or broken input meets them."""

from .errors import LimitError

MAX_PAGE_BYTES = 128 * 2**20
MAX_SLOTS = 10_000_000
MAX_SPANNED_SLOTS = 2_000_000
MAX_TABLE_NESTING = 64
# Like a browser, the parser flattens what lies deeper than 512 elements, which takes a table apart.
MAX_DEPTH = 500


def check_page_size(source: str, size: int) -> None:
    if size > MAX_PAGE_BYTES:
        raise LimitError(f"{source}: the page is larger than the limit of {MAX_PAGE_BYTES >> 20} MiB; split it")
