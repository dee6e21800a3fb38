"""Data files and frames as Tables. Each reader finds the texts; the extractor's column readers type them."""
