"""A conversation's past, read from its checkpoints: tracing it, replaying it and rewinding to it."""
