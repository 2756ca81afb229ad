"""How well a model checks an answer against its article."""
