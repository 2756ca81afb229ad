"""The retail tasks of tau2-bench, played by a scripted customer against the running product."""
