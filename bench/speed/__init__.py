"""The same order-status job on four stacks, side by side."""
