"""The bot laboratory: the arena, the learning environments, and the training of `hard`."""
