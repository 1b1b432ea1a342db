"""Help for players: hints, the coach, puzzles and the guided round."""
