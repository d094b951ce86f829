"""Learners that start from nothing and see only rewards. Read `q_learning.py` first."""
