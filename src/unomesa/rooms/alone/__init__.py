"""A lone player's table: what is dealt there, and what its results add up to."""
