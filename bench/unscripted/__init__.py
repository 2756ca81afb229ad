"""Customers who follow no script, played by a model or a person against the running product."""
