from chat.console import approvals, cases, conversations, operators, records, saved_replies  # noqa: F401
