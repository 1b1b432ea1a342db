"""From a room's state to what each viewer is shown."""
