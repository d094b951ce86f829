"""The transcript, and all that can be known from it."""
