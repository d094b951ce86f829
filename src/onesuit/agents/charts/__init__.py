"""Strategy charts, read as people write them."""
