"""A lone player's table: what is dealt there on the ladder and each day."""
