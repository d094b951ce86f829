"""What the table asks, and the mends that it offers."""
