"""How `uno tune` trains the networks of `hard`."""
