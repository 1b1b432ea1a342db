"""A round in play: its state, which moves are legal, and what each does."""
