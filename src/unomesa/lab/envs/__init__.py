"""The learning environments, whose public names are in `unomesa.env`."""
