"""The linear learner: a value is a weighted sum of the drawable cards' shares."""
