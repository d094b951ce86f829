"""Exact action values by expectimax. Read `player.py` first, then what it calls."""
