"""From data to compliant HTML."""
