"""The rules of the game, and what a watcher can know of it. No randomness and no I/O."""
