"""Game night: hints, replays and reviews, standings, and the guided round."""
