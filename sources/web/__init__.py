"""The one HTTP client, and what it may reach."""
