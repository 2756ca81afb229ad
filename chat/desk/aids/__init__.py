"""The language model, from the team's side: the owner's guidance, its cost, and its aids for operators."""
