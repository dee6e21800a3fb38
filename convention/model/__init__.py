"""The Table and its parts."""
