"""What bot authors use: the names in `import greed`, and the arena."""
