"""The bot laboratory: the arena, tuning and the PettingZoo environment."""
