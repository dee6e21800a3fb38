"""Bytes to tree, source positions, visible text and the table grid."""
