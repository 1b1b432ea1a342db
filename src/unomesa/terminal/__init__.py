"""The Textual table and the line mode. Both draw the scenes of a `Client`, here or far away."""
