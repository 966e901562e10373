"""The HTTP servers that `greed serve` runs the API on."""
