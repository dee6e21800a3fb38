"""The Python functions, one module per verb. `kootable` itself loads each on first use."""
