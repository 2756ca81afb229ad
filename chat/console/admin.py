"""Registers the console's pages. Django's admin imports this module by its name."""

from chat.console import approvals, cases, conversations, guidance, operators, records, saved_replies  # noqa: F401
