"""The implementations of the shop port, and the rules that the built-in and the in-memory one share."""
