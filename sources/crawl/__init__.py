"""A polite, resumable crawl into a WARC archive."""
