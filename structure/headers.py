"""How many rows head a table whose source does not say."""

from .grid import CellGrid
from .header_features import Candidate
from .judgement import Judgement
from .titles import MOST_TITLES, count_titles

_MOST_LEVELS = 8
_SAMPLE = 32
_MARKED = "its cells are th"

# Whether the first row under any titles is a header. The weights were chosen against labelled tables.
IS_HEADER = Judgement(
    {
        "its cells are bold": (9, Candidate.is_bold),
        "it groups the columns of the next row": (8, Candidate.groups_next_row),
        "it leaves the corner above the row labels empty": (8, Candidate.has_empty_corner),
        "its numbers are a scale": (7, Candidate.counts_up),
        "it has words above columns of numbers": (5, Candidate.has_words_over_numbers),
        "a data file begins with its header": (4, Candidate.is_in_sheet),
        "it is styled unlike the rows below": (3, Candidate.is_styled_apart),
        "its cells are years": (2, Candidate.has_years),
        "it is the first row, and has only short labels": (1, Candidate.has_several_texts),
        "it names the two columns": (1, Candidate.has_column_words),
        "it has a word above numbered rows": (1, Candidate.has_word_over_numbering),
        "it is not written as the names below are": (1, Candidate.has_phrase_over_names),
        "it has a short word above long texts or categories": (1, Candidate.has_short_word_last),
        "the first row is a key and its value": (-8, Candidate.has_key),
        "the first row has a row header, and no column headers": (-8, Candidate.has_row_header),
        "the first row has nil amounts": (-8, Candidate.has_nil_amounts),
        "the first row's numbers are written like those below": (-4, Candidate.is_written_like_data),
        "a text of the first row comes again below": (-3, Candidate.comes_again),
        "the first row has numbers above numbers": (-2, Candidate.has_numbers_over_numbers),
        "the first row has a bold label, like the others": (-1, Candidate.has_bold_label),
        "the first row has a long text": (-1, Candidate.has_long_text),
        "the first row begins with a number": (-1, Candidate.has_value_in_corner),
        "the first row has digits, like the next": (-1, Candidate.has_digits_like_next),
        "the first row has links, like the next": (-1, Candidate.is_linked_like_next),
    },
    otherwise="the first row is like the others",
)
# Whether the row under a header is a further level of it.
IS_FURTHER_LEVEL = Judgement(
    {
        "a header above reaches down into it": (7, Candidate.is_spanned_from_above),
        "it names what the row above leaves open": (5, Candidate.fills_gaps),
        "it has units above numbers": (5, Candidate.has_units_over_numbers),
        "it divides the groups above": (4, Candidate.divides_groups),
        "it has only units": (3, Candidate.has_only_units),
        "its cells are bold": (3, Candidate.is_bold),
        "it has words above numbers": (2, Candidate.has_mostly_words_over_numbers),
        "it has no label": (2, Candidate.has_empty_corner),
        "it has the first text in the corner": (1, Candidate.has_first_label),
        "it is one text across the values": (-9, Candidate.is_section),
        "it has a label and values": (-4, Candidate.has_label_and_values),
        "it has plain numbers": (-2, Candidate.has_plain_numbers),
        "a text of it comes again below": (-3, Candidate.comes_again),
        "it has a label, and is plain under a bold header": (-2, Candidate.is_plain_under_bold),
        "it has a label, and the row above names every column": (-2, Candidate.follows_whole_header),
        "a data file seldom has a second header row": (-2, Candidate.is_in_sheet),
        "it has numbers above numbers": (-1, Candidate.has_numbers_over_numbers),
    },
    bias=-2,
)


def count_header_rows(grid: CellGrid, rows: list[int], *, is_headed: bool = False) -> tuple[int, str]:
    """How many of the non-blank `rows` are titles and headers, and on what evidence."""
    if not rows:
        return 0, "the table is empty"
    grid = grid.without_margin(rows[: MOST_TITLES + _SAMPLE])
    titles = count_titles(grid, rows)
    has_title_row = titles > 0 and grid.spans_table(rows[0])
    rows = rows[titles : titles + _SAMPLE]
    grid = grid.without_margin(rows) if titles else grid
    is_header, evidence = _is_header(Candidate(grid, [], rows[0], rows[1:]))
    if not is_header and is_headed:
        evidence = "it begins another table in the element"
    elif not is_header:
        return (1, "a title row") if has_title_row else (0, evidence)
    depth, most = 1, min(len(rows) - 1, _MOST_LEVELS)
    while depth < most and _is_further_level(Candidate(grid, rows[:depth], rows[depth], rows[depth + 1 :])):
        depth += 1
    return titles + depth, evidence


def has_plain_header(grid: CellGrid, rows: list[int]) -> bool:
    """Whether these rows begin with a header on more than the weakest evidence."""
    depth, evidence = count_header_rows(grid, rows)
    return 0 < depth < len(rows) and (evidence == _MARKED or IS_HEADER.weights.get(evidence, (0,))[0] > 2)


def is_unmarked_level(grid: CellGrid, rows: list[int], depth: int) -> bool:
    """Whether the first row after the `depth` that the source marks is a level of the header all the same."""
    if not depth or not grid.spans:
        return False
    return _names_parts_of_groups(Candidate(grid, rows[:depth], rows[depth], rows[depth + 1 : depth + _SAMPLE]))


def _names_parts_of_groups(row: Candidate) -> bool:
    if not row.divides_groups() or not row.below or row.is_plainly_record():
        return False
    return row.is_marked(row.y) or (
        row.has_mostly_words_over_numbers() and not row.has_plain_numbers() and not row.comes_again()
    )


def _is_header(row: Candidate) -> tuple[bool, str]:
    if row.is_marked(row.y) and (row.cells or row.grid.width == 1 or not row.below):
        return True, _MARKED
    if not row.below:
        return row.is_in_sheet(), "there is no row below the first"
    if not (row.cells or row.is_in_sheet()):
        return False, "the first row has nothing beside its label"
    # A file's author is at hand to be asked, so nothing weaker than bold type outweighs this there.
    if row.is_in_sheet() and row.corner and row.is_written_like_data() and not row.is_bold():
        return False, "the first row's numbers are written like those below"
    return IS_HEADER(row)


def _is_further_level(row: Candidate) -> bool:
    if not row.cells and row.grid.width > 1:
        return False
    # Where the source marks its header, it has also said where that ends.
    if row.is_marked(row.header[-1]) and not row.is_spanned_from_above():
        if not row.is_marked(row.y):
            return row.has_only_units() or _names_parts_of_groups(row)
        return not row.is_section() and (not row.has_label_and_values() or row.divides_groups())
    return not row.is_plainly_record() and IS_FURTHER_LEVEL(row)[0]


def header_cells(grid: CellGrid, header: list[int]) -> list[list[int]]:
    """For each column, the cells that head it, from the top.

    In a sheet whose header has no spans, a group's name stands only over its first column.
    """
    levels = [[*grid.rows[y]] for y in header]
    texts = grid.texts
    if grid.is_sheet and not grid.has_spans_in(header):
        for depth, level in enumerate(levels[:-1]):
            for x in range(1, grid.width):
                has_same_parent = all(texts[above[x]] == texts[above[x - 1]] for above in levels[:depth])
                if not texts[level[x]] and has_same_parent and texts[levels[depth + 1][x - 1]]:
                    level[x] = level[x - 1]
    return [[level[x] for level in levels] for x in range(grid.width)]
