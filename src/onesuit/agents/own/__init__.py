"""The user's own code as an agent."""
