"""The business behind the ports of the agent."""

import agent as _agent  # noqa: F401  # which makes the old names of modules importable
