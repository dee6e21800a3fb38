"""Plugins for site builders, which publish each declared table as compliant HTML."""
