"""Applying to pay in instalments. `v1` and `v2` are both installed: cases stay on the one they began with."""
