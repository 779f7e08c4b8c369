"""Playing many games, on any number of cores, with checkpoints."""
