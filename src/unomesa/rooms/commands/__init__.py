"""Who may send each command, and the log entry that it makes."""
