"""Q-tables: a value for each action in each state."""
