from chat.admin import approvals, cases, conversations, operators, records  # noqa: F401
