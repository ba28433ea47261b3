"""Reports. Each is a pure function of the result."""
