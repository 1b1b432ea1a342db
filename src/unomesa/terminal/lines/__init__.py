"""The line mode, for screen readers and pipes: whole sentences, no colour and no redrawing."""
