"""Help for players: hints, the review of a round, and the guided round."""
