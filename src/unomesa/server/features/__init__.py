"""What is served beside play: hints, replays, standings, and an operator's work on tables."""
