"""Lint rules, fixes, configuration, baselines and reports."""
