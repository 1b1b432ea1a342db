"""Each is run as `python -m benchmarks.NAME`. docs/performance.md lists them."""
