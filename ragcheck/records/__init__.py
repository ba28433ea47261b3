"""The frozen, typed records that flow from golden cases to the result."""
