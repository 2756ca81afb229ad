"""The team's work: takeover, enquiries, roles, reminders, email and webhooks."""
