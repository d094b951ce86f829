"""Games that the program deals: play, and the rehearsal."""
