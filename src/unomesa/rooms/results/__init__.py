"""What a table's finished matches add up to."""
