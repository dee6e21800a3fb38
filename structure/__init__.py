"""Header rows, stubs, sections, totals and note rows of any grid of cells."""
