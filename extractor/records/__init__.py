"""Repeated records on any page: Liu, Grossman and Zhai's MDR, then ranking and alignment into columns."""
