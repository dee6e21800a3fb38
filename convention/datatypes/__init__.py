"""One reader per datatype. Each reads a whole column, so that its cells are read alike."""
