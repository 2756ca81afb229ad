"""How a conversation is kept and run. docs/architecture.md has a map of these folders."""

import agent as _agent  # noqa: F401  # which makes the old names of modules importable
