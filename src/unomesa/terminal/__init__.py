"""The Textual table and the line mode. Both draw a `Game`, local or remote, from its scenes."""
