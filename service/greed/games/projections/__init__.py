"""What is derived from games' logs: the lobby, packed logs and retention."""
