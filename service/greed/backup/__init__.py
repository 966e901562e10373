"""All that a store holds and cannot make again, as one file, and back."""
