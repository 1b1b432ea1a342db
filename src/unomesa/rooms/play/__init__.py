"""A round in play: its moments, its pace, and what is told and counted of it."""
