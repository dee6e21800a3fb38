"""Reading table elements: their kind, the roles of their rows and columns, and their values."""
