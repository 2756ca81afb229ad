"""What a graph of one's own needs of the runtime: its storage, kept messages, and operators' verdicts."""
