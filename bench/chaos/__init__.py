"""Scripted customers and operators against a product that is being broken. See docs/benchmarks.md."""
