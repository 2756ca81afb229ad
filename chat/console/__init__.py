"""The operators' pages, in Django's admin."""
