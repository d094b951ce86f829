"""Agents: the built-in ones, charts, learners and other people's code, behind one face."""
