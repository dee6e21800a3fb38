"""The documents that rules cite."""

HTML = "HTML Standard, tabular data"
TABLE_MODEL = "HTML Standard, the table processing model"
KOO = "Koo's convention"
