"""Learn: the page on which a student trains a learner and watches it improve."""
