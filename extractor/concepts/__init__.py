"""The values of a domain model's concepts, found by their labels (Roman and Dzegelenok, 2011)."""
