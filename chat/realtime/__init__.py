"""What passes through Valkey while people watch: news of a conversation, and who is online."""
