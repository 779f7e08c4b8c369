"""Everything that can play a batch of games."""
