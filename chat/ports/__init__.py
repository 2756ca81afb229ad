"""The agent's ports that must outlive a process, on PostgreSQL."""
