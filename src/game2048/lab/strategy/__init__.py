"""The recipe's rules, its player, and the study of tips."""
