"""A learner that is the user's own Python file."""
