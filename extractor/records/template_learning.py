"""The template that reads what has been mined."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from ...convention.model.table import Column
from ...page.dom import Element, Node
from ...support.errors import KootableError
from ...support.wording import counted
from .columns import MinedColumn
from .css import shown
from .nodes import Record, TagNode, descendants
from .rule_learning import RuleLearner
from .selector_learning import selector_for
from .tabulate import Tabulator
from .template import ColumnRule, Learnt, RecordRule, Template
from .template_reading import table_records
from .template_records import Records, records_on


def learn_template(mined: Tabulator) -> Learnt:
    return _Learner(mined).learn()


class _Learner:
    def __init__(self, mined: Tabulator) -> None:
        self._mined, self._options = mined, mined.options
        self._pages = [page for page, _ in mined.parts]
        self.warnings: list[str] = []
        self._typed: dict[str, list[Column]] = {}
        for column in chain.from_iterable(table.columns for table in mined.tables):
            self._typed.setdefault(column.name, []).append(column)

    def learn(self) -> Learnt:
        mined = self._mined
        own: list[ColumnRule] = []
        if mined.parts[0].region.is_whole_table:
            readings = [(page, region.readings[0]) for page, region in mined.parts]
            rule = RecordRule(self._selector([reading.element for _, reading in readings]), table=True)
            records = table_records(readings)
            own = [ColumnRule(each.name, header=each.name) for each in readings[0][1].table.columns]
            own = [self._with_type(each, is_inferred=False) for each in own]
        else:
            rule, records = self._records()
        columns = [self._with_type(each) for each in self._rules(records, mined.columns)]
        if not own and not columns:
            raise self._refusal("no selector finds their fields")
        return Learnt(Template(rule, own + columns), self.warnings)

    def _refusal(self, cause: str) -> KootableError:
        return KootableError(f"{self._pages[0].source}: no template can be made of these records: {cause}")

    def _records(self) -> tuple[RecordRule, Records]:
        mined = self._mined
        openers = [*map(_opener, mined.records)]
        elements = [opener for opener in openers if opener is not None]
        if len(set(elements)) < len(openers):
            raise self._refusal("they are lines of text, with no element that a selector could find")
        rule = RecordRule(
            self._selector(elements),
            groups=self._heading_selectors(),
            levels=any(region.levels for _, region in mined.parts),
        )
        lengths = [*map(_siblings_after, elements, mined.records)]
        if any(map(_is_column_of_cells, mined.records)):
            rule = replace(rule, rows_below=max(map(len, mined.records)) - 1)
        elif any(len(record) > 1 or record[0].element is None for record in mined.records):
            rule = replace(rule, siblings=max(*lengths, 1))
        found = {nodes[0]: (page, nodes) for page in self._pages for _, nodes in records_on(page, rule)}
        if not found.keys() >= set(elements):
            raise self._refusal("no selector finds them all")
        if more := len(found) - len(elements):
            self.warnings.append(f"the template finds {counted(more, 'record')} more than were mined")
        return rule, Records([found[opener] for opener in elements], rule.selector)

    def _selector(self, targets: Sequence[Element], ignored: Sequence[Element] = ()) -> str:
        allowed = {*targets, *ignored}

        def judge(selector: str) -> tuple[list[Element], list[Element]]:
            return [each for page in self._pages for each in shown(page, selector) if each not in allowed], []

        return selector_for(targets, judge)

    def _heading_selectors(self) -> list[str]:
        levels: dict[int, dict[Element, None]] = {}
        for _, region in self._mined.parts:
            for level, heading in chain.from_iterable(map(enumerate, region.groups)):
                if (element := _opener([heading])) is not None:
                    levels.setdefault(level, {})[element] = None
        return [self._selector([*headings]) for headings in levels.values()]

    def _rules(self, records: Records, by_name: Mapping[str, MinedColumn]) -> list[ColumnRule]:
        rules = []
        for name, column in by_name.items():
            if column.gathered:
                rule, errors = _gathering_rule(records, name, column), 0
                if rule:
                    self.warnings.append(f"column {name!r} gathers rare fields, which the template may read otherwise")
            else:
                rule, errors = RuleLearner(records, name, column).best()
            if rule is None or errors * 3 > len(column.texts):
                self.warnings.append(f"column {name!r} is not in the template: no selector finds just its values")
                continue
            if errors:
                self.warnings.append(f"the template reads column {name!r} otherwise in {counted(errors, 'record')}")
            if column.items:
                pages = [records.pages[row] for row in column.item_rows]
                items = [(page, [item.dom]) for page, (item,) in zip(pages, column.items, strict=True)]
                inner = Records(items, records.scoped(rule.selector))
                rule = replace(rule, columns=self._rules(inner, column.inner))
            rules.append(replace(rule, required=_is_essential(column, len(records.nodes)) and not errors))
        return rules

    def _with_type(self, rule: ColumnRule, *, is_inferred: bool = True) -> ColumnRule:
        """The rule with the user's type, or with the type and the notation that its values had."""
        if declared := self._options.type_of(rule.name):
            rule = replace(rule, type=declared.name)
        if not is_inferred or rule.attribute in ("href", "src") or rule.columns:
            return rule
        column = self._typed[rule.name][0]
        # Whole prices or weights on one page do not promise that they are whole on the next.
        is_amount = column.type == "integer" and bool(column.unit or column.scale or column.has_own_measures)
        has_strays = any(
            each.body.values[row] is None for each in self._typed[rule.name] for row in each.body.annotations
        )
        inferred = "" if has_strays or column.kept_as_text else "float" if is_amount else column.type
        unit = column.unit if not rule.type and not rule.required else None
        return replace(
            rule,
            type=rule.type or inferred,
            unit=unit or "",
            decimal_mark=column.decimal_mark,
            day_first=column.day_first,
        )


def _is_essential(column: MinedColumn, height: int) -> bool:
    """Whether every record has a value of its own there, so that a page without any must have changed."""
    is_everywhere = len(column.texts) == height and column.constant is None and column.field.kind == "text"
    # Two or three records may share an optional field by chance.
    return is_everywhere and (height > 3 or bool(column.hint or column.links or column.owner) or column.holds_prices)


def _gathering_rule(records: Records, name: str, column: MinedColumn) -> ColumnRule | None:
    rules = (RuleLearner(records, name, part).best()[0] for part in column.gathered if part.kind == "text")
    selectors = [rule.selector for rule in rules if rule and rule.selector and not (rule.line or rule.pattern)]
    return ColumnRule(name, selector=", ".join(dict.fromkeys(selectors)), all=True) if selectors else None


def _opener(record: Record) -> Element | None:
    """The record's first element."""
    return next((node.element for node in descendants(record[:1]) if node.element is not None), None)


def _last_node(node: TagNode) -> Node:
    return node.dom if node.element is not None or not node.children else _last_node(node.children[-1])


def _siblings_after(opener: Element, record: Record) -> int:
    """How many elements follow the opener in its record."""
    last = _last_node(record[-1])
    ends, count = {last, *last.ancestors}, 0
    for node in () if opener in ends else opener.next_siblings:
        count += type(node) is Element
        if node in ends:
            return count
    return 0


def _is_column_of_cells(record: Record) -> bool:
    parents = {node.dom.parent for node in record}
    return len(parents) == len(record) > 1 and all(node.element is not None for node in record)
