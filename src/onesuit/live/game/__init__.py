"""A game at the table, and what each key and correction does to it."""
