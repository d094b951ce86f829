"""Why an agent does what it does: explanations, reports, the quiz and the review."""
