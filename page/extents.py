"""Where a table's parts start and end in `Page.text`, when HTML lets their tags be left out.

The page must have been parsed with `locations`.
"""

from .dom import Element

Range = tuple[int, int]


def start_tag(element: Element) -> Range | None:
    """None for an element that the parser implied."""
    location = element.source_location
    return (location.start_tag.start_offset, location.start_tag.end_offset) if location else None


def end_tag(element: Element) -> Range | None:
    location = element.source_location
    return (location.end_tag.start_offset, location.end_tag.end_offset) if location and location.end_tag else None


def attribute_ranges(element: Element) -> dict[str, Range]:
    """Each attribute's `name="value"`."""
    location = element.source_location
    return {name: (span.start_offset, span.end_offset) for name, span in location.attrs.items()} if location else {}


def start_of(element: Element) -> int:
    """An implied element starts where its content does."""
    tag = start_tag(element) or next(filter(None, map(start_tag, element.iter_elements())), (0, 0))
    return tag[0]


def content_end(element: Element, page_end: int) -> int:
    """Where the end tag starts or, if there is none, whatever closed the element."""
    if tag := end_tag(element):
        return tag[0]
    for sibling in element.next_siblings:
        if type(sibling) is Element:
            return start_of(sibling)
    parent = element.parent
    return content_end(parent, page_end) if type(parent) is Element else page_end


def end_of(element: Element, page_end: int) -> int:
    tag = start_tag(element) if element.tag == "col" else end_tag(element)
    return tag[1] if tag else content_end(element, page_end)
