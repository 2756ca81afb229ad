"""What the assistant thinks: the dialogue, understanding, flows, and the ports that they need."""

from contextlib import suppress
from importlib import import_module

with suppress(ImportError):  # only for the old names of modules: this package works without `config`
    import_module("config.moved")
