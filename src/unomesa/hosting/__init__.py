"""A room brought to life, with the standard library alone.

The server, the site and the terminal each give a `Runner` a `Platform`: somewhere to keep logs, and
a clock. Requests come in by `routes`, and live viewers by `connection`. Both reach a `Table`.
"""
