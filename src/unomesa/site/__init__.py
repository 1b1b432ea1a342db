"""The game with no server: `build` writes it as files, and `host` runs its rooms in a browser.

All but `build` and `pyodide` need only the standard library. The other half is in `web/site`.
"""
