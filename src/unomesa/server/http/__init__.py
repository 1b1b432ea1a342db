"""The HTTP routes and the WebSocket. docs/protocol.md describes each."""
