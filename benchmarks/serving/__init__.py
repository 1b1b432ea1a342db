"""Load and fault runs against real server processes, on loopback only."""
