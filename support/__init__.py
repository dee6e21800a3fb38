"""Errors, limits, locales and wording, which every layer uses."""
