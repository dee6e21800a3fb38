"""For a person at a terminal: each finding with its source line or, of a large run, the counts and some examples."""

from collections.abc import Iterator

from ...support.wording import counted
from ..linted_page import LintedPage
from . import BaseReport
from .blocks import Block, Blocks, completed
from .digest import Digest, Fault, PageBlocks
from .tally import Tally
from .terminal import Terminal, one_line


class Report(BaseReport[PageBlocks | str]):
    def page(self, linted: LintedPage) -> PageBlocks | str:
        blocks = Blocks(linted, Terminal(self.colour))
        if not (self.fold and linted.findings):
            return "".join(blocks.unfolded())
        errors = sum(finding.severity == "error" for finding in linted.findings)
        return PageBlocks(errors, len(linted.findings) - errors, one_line(linted.page.source), blocks.folded())

    def document(self, parts: Iterator[PageBlocks | str], tally: Tally) -> Iterator[str]:
        terminal = Terminal(self.colour)
        digest = Digest(terminal)
        for part in parts:
            if isinstance(part, str):
                yield part
            else:
                digest.add(part)
        if digest.is_large():
            yield from _overview(terminal, digest, tally)
        elif tally.findings or not self.quiet:
            yield from _texts(terminal, digest.in_order())
            yield terminal.summary(tally)


def _texts(terminal: Terminal, listed: list[tuple[Fault, Block]]) -> Iterator[str]:
    for (fault, _), text in zip(listed, completed((block for _, block in listed), terminal), strict=True):
        places = ", ".join(fault.places[1:] + ["..."] * (fault.pages > len(fault.places)))
        note = terminal.note(f"the same on {fault.pages - 1:,} more pages: {places}") if fault.is_repeated else ""
        yield f"{text}{note}\n"


def _overview(terminal: Terminal, digest: Digest, tally: Tally) -> Iterator[str]:
    yield f"{terminal.styled(tally.headline(), 'strong')}\n\n{terminal.counts(tally)}\n"
    yield terminal.styled("Worst pages", "strong") + "\n"
    rows = [(counted(page.errors, "error"), counted(page.warnings, "warning"), page.name) for page in digest.worst]
    left, middle = (max(len(row[x]) for row in rows) for x in (0, 1))
    for errors, warnings, name in rows:
        yield f"{errors:>{left}}  {'' if not tally.count('warning') else f'{warnings:>{middle}}  '}{name}\n"
    yield "\n" + terminal.styled("The commonest findings of each rule", "strong") + "\n\n"
    examples = digest.examples([rule for rule, *_ in tally.by_rule()])
    yield from _texts(terminal, [(fault, fault.first) for fault in examples])
    shown = sum(fault.size if fault.is_repeated else fault.first.size for fault in examples)
    yield (
        f"These stand for {shown:,} of {counted(tally.count(), 'finding')}. --unfold prints them all; "
        f"name one page for all of its own, or --select one rule for more of that.\n\n{terminal.verdict(tally)}"
    )
