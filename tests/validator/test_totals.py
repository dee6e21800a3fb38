"""`wrong-total`: what it reports, and the many honest totals that are no plain sum."""

import kootable
import pytest
from hypothesis import given
from hypothesis import strategies as st


def table(rows, head="Depot|Pallets", caption="Stock", lang="en"):
    lines = [row.split("|") for row in rows.split(";")]
    body = "".join(
        f"<tr><th>{label}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n" for label, *cells in lines
    )
    head = head and f"<thead><tr>{''.join(f'<th>{name}</th>' for name in head.split('|'))}</tr></thead>"
    return f'<table lang="{lang}"><caption>{caption}</caption>{head}\n{body}</table>'


def wrong(html):
    lines = html.split("\n")
    found = kootable.lint(html, select="wrong-total")
    return [lines[each.line - 1][each.column + 3 : each.end_column - 6] for each in found]


@pytest.mark.parametrize(
    ("html", "cell"),
    [
        (table("Leeds|310;York|125;Hull|218;Total|635"), "635"),
        (table("Leeds|310;York|125;Hull|218;Total|435"), "435"),
        (table("Leeds|310;York|125;Hull|218;Total pallets|673"), "673"),
        (table("Leeds|310;York|125;Hull|218;Total|6,530"), "6,530"),
        (table("Leeds|10;York|25;Total|53"), "53"),
        (table("Leeds|310;York|125;Hull|218;Total|683", caption="First quarter"), "683"),
        (table("Total|700;Leeds|310;York|125;Hull|218"), "700"),
        (table("Leeds|$1,204.50;York|$310.25;Hull|–;Total|$1,541.75"), "$1,541.75"),
        (table("Ulm|1.204,5;Hof|310,5;Aue|80,0;Summe|1.695,0", lang="de"), "1.695,0"),
        (table("Leeds|31|7;York|12|9;Hull|21|30;Total|64|96", "Depot|Full|Empty"), "96"),
        (table("A|31|2.5;B|12|3.5;C|21|3.0;Total|74|2.9", "Depot|Pallets|Days"), "74"),
        (table("A|31;B|12;Subtotal|53;C|21;D|40;Subtotal|61;Total|104"), "53"),
        (table("A|31;B|12;Subtotal|43;C|21;D|40;Subtotal|61;Total|140"), "140"),
        (table("Parts|€120.00;Labour|€85.50;Travel|€14.00;Total|€229.50", ""), "€229.50"),
    ],
)
def test_a_wrong_total_is_reported_at_its_cell(html, cell):
    assert wrong(html) == [cell]


def test_a_row_added_since_the_totals_were_written():
    assert wrong(table("A|31|70;B|12|90;C|21|30;Total|43|160", "Depot|Full|Empty")) == ["43", "160"]


def test_the_message_gives_the_sum():
    [finding] = kootable.lint(table("Leeds|31.5;York|12.5;Total|45.0"), select="wrong-total")
    assert finding.severity == "warning" and "is 45.0, but the 2 figures above it add up to 44.0" in finding.message


@pytest.mark.parametrize(
    "html",
    [
        table("A|16.7;B|16.7;C|16.7;D|50.0;Total|100.0"),
        table("A|12,400;B|3,100;C|8,700;Total|24,300"),
        table("A|12,405;B|3,110;C|8,765;Total|24,285"),
        table("A|4.2;B|6.0;C|5.1;Total|5.3", "Depot|Days in store"),
        table("A|40;B|62;C|51;Average|51"),
        table("A|120;B|310;C|95;Total|640", caption="Selected depots"),
        table("A|120;B|310;C|95;Total, all 9 depots|600"),
        table("A|120;B|310;C|95;Total|640", caption="Three of the 9 depots"),
        table("A|310;B|120;C|95;Total|690"),
        table("A|120;B|310;C|95;Total|4,020"),
        table("A|120|7;B|310|9;C|95|30;Total|610|58", "Depot|Full|Empty"),
        table("A|120;B|310;C|95;Total|450", "Depot|Unique visitors"),
        table("A|120;B|310;of which chilled|95;Total|430"),
        table("North|100;Leeds|60;York|40;South|350;Total|450"),
        table(
            "North|70|50|61;Leeds|30|20|30;York|40|30|31;South|52|45|40;Bath|30|19|15;Ely|22|26|25;Total|122|95|101",
            "Depot|May|June|July",
        ),
        table(
            "A|500|400;B|310|320;Total debts|810|720;Pledged|40|–;C|120|110;D|95|70;Total funds|215|180;"
            "Total|1,065|900",
            "Item|This year|Last year",
        ),
        table("Goods|120;Freight|31;Voucher|20;Total|131"),
        table("A|120;B|withheld;C|95;D|14;E|9;Total|260"),
        table("A|120;B|<50;C|95;Total|240"),
        table("A|120;B|310;C|95;Total|560*"),
        table("A|12 kg;B|310 m;C|95 kg;Total|507 kg"),
        table("Goods|100;Freight|20;Subtotal|120;Tax|24;Total|144"),
        table("A|300|30;B|400|40;Total|700|50", "Depot|Estimate|Margin"),
        table("A|120;B|{{ more }};C|95;Total|260"),
        table("Price|$10;Quantity|3;Weight|2 kg;Total|$30", ""),
        table("Albumin|41;Globulin|2.8;Total protein|71;Urea|5", "Test|Result"),
    ],
)
def test_honest_totals_are_spared(html):
    assert wrong(html) == []


@given(
    st.lists(st.lists(st.integers(-(10**7), 10**9), min_size=2, max_size=6), min_size=1, max_size=4), st.integers(0, 3)
)
def test_rounded_parts_never_draw_it(groups, places):
    def shown(thousandths):
        return f"{thousandths / 1000:.{places}f}"

    rows = []
    for group in groups:
        rows += [*(f"Item|{shown(value)}" for value in group), f"Subtotal|{shown(sum(group))}"]
    assert wrong(table(";".join([*rows, f"Total|{shown(sum(map(sum, groups)))}"]))) == []
