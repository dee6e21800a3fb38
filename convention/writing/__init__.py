"""The parts of a compliant table: its cells, its header, the page around it."""
