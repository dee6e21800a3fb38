"""Where pages come from, and running a job over many of them."""
