"""The game in a terminal, which `game2048 play` starts. See docs/terminal.md."""
