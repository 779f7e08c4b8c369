"""The recipe as a compiled player, and the study that tries the usual tips on it."""
