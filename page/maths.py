"""MathML as a line of rich text."""

from .dom import Element, Node, Text, child_elements
from .rich import LOWER, RAISE, TO_SUBSCRIPT, unmarked

_UNSHOWN = frozenset({"annotation", "annotation-xml", "mphantom", "mprescripts", "none"})
_ROOTS = {"2": "√", "3": "∛", "4": "∜"}
# Invisible times, plus and the like, which only join what is beside them.
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))


def formula_text(node: Node) -> str:
    if type(node) is Text:
        return node.data.strip().translate(_INVISIBLE_OPERATORS)
    if type(node) is not Element or (tag := node.tag) in _UNSHOWN:
        return ""
    if tag in ("mtext", "ms", "mspace"):
        return node.text or " "
    if tag in ("mn", "mi", "mo") or not (children := child_elements(node)):
        return "".join(map(formula_text, node))
    parts = [*map(formula_text, children)]
    match tag, parts:
        case "semantics" | "maction", [shown, *_]:
            return shown
        case "msup", [base, power]:
            return base + _raised(power)
        case "msub", [base, index]:
            return base + _lowered(index)
        case "msubsup", [base, index, power]:
            return base + _lowered(index) + _raised(power)
        case "mfrac", [above, below]:
            bar = "⁄" if above.isdecimal() and below.isdecimal() else "/"
            return f"{_grouped(above)}{bar}{_grouped(below)}"
        case "mroot", [base, degree]:
            return _ROOTS.get(degree, _raised(degree) + "√") + _grouped(base)
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "mfenced", _:
            return f"{node.attr('open') or '('}{', '.join(parts)}{node.attr('close') or ')'}"
        case "mtable" | "mtr" | "munder" | "mover" | "munderover" | "mmultiscripts", _:
            return " ".join(parts)
    for at in range(1, len(parts)):
        if children[at].tag == "mfrac" and parts[at - 1][-1:].isdigit():
            parts[at] = " " + parts[at]  # 7 1/4
    return "".join(parts)


def _raised(text: str) -> str:
    return f"{RAISE}{unmarked(text)}{LOWER}" if text else ""


def _lowered(text: str) -> str:
    return text.translate(TO_SUBSCRIPT)


def _grouped(text: str) -> str:
    return text if text.lstrip("-−").replace(".", "").isalnum() else f"({text})"
