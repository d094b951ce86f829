"""The table and the practice game, in a terminal."""
