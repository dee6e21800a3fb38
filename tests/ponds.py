"""Compliant pages for the tests of formats and reshaping."""


def page(columns, rows, *, caption="T", foot=(), note=""):
    """`columns` maps each header to its datatype. Cells are HTML."""

    def lines(rows):
        return "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)

    cols = "".join(f'<col class="datatype-{datatype}">' for datatype in columns.values())
    head = "".join(f'<th scope="col">{name}</th>' for name in columns)
    notes = note and f'<tr><td colspan="{len(columns)}" class="column-legend">{note}</td></tr>'
    return (
        f"<table><caption>{caption}</caption><colgroup>{cols}</colgroup><thead><tr>{head}</tr></thead>\n"
        f"<tbody>{lines(rows)}</tbody><tfoot>{lines(foot)}{notes}</tfoot></table>\n"
    )


PONDS = page(
    {"Pond": "stub", "Newts": "integer", "Lead": "mg", "Seen": "date"},
    [
        ["Mill", "1,204", "4.50*", "2026-05-01"],
        ["Quarry, old", "—", "&lt;0.1", ""],
        ["Žabník", "7", "7.2 ± 0.3", "2026-05-03"],
    ],
    caption="Ponds",
    foot=[["Mean", "605.5", "not tested", ""]],
    note="* After rain.",
)
