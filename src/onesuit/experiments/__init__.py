"""Training, evaluating and tuning as plain functions. The commands only call these."""
