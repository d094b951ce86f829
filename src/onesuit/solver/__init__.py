"""Exact action values by expectimax. Read `player.py` first, then what it calls.

`onesuit.textbook.expectimax` is the same sum in plain Python.
"""
