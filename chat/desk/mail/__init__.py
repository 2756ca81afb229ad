"""Email as a channel. docs/email.md says what it does, and why a From header is not believed."""
