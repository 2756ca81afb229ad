"""The benchmarks. They start the product as the tests do, and so need the tests' requirements."""

from importlib.util import find_spec

if not find_spec("pytest"):
    raise SystemExit("The benchmarks need the tests' requirements. Install them with `bin/setup --dev`.")
