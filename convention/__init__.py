"""Datatypes, units, marks and notes, and the Table that holds what they read."""
