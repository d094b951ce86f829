"""What the terminal and the page both show and change. Neither of them holds a rule."""
