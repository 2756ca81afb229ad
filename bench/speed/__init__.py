"""The same order-status job on each stack, side by side."""
