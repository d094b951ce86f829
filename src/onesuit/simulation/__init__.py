"""Whole games, compiled from the same rules as the table and run on threads."""
