"""Units and scales: their symbols, their conversion, and how a page states them."""
