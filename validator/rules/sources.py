"""The documents that rules rest on."""

HTML = "HTML Standard, tabular data"
TABLE_MODEL = "HTML Standard, the table processing model"
KOO = "Koo's convention"
