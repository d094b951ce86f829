"""What the training of every kind of learner shares. It needs numpy and numba."""
