"""The parser's node types, for the layers that may not import the parser."""

from turbohtml import Comment, Element, Node, SelectorSyntaxError, Text

__all__ = ["Comment", "Element", "Node", "SelectorSyntaxError", "Text", "child_elements", "classes"]


def child_elements(parent: Node) -> list[Element]:
    return [child for child in parent if type(child) is Element]


def classes(element: Element) -> list[str]:
    return (element.attr("class") or "").split()
