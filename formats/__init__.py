"""Tables to and from data files."""
