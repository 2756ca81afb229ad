"""Generated dialogues, from which the ranker is learnt."""
