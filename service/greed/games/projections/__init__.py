"""What is derived from games' logs: the lobby, other indexes, packed logs and retention."""
