"""Running the service on one machine: its store, its HTTP server and their supervisor."""
