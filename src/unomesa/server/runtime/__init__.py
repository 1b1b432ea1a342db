"""The tables in this process: their logs, timers and viewers."""
