"""The installed package serves its own web files and deals a table."""

import socket
import subprocess
import sys

import httpx

with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
command = ["-m", "unomesa", "serve", "--host", "127.0.0.1", "--port", str(port), "--no-browser"]
server = subprocess.Popen([sys.executable, *command], stdout=subprocess.DEVNULL)
try:
    patient = httpx.HTTPTransport(retries=8)
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=patient) as client:
        assert "<script" in client.get("/").raise_for_status().text
        seat = client.post("/api/tables", json={"name": "Ana", "bots": ["normal"]}).json()
        headers = {"Authorization": f"Bearer {seat['token']}"}
        state = client.post(f"/api/tables/{seat['code']}/deal", json={"id": "1"}, headers=headers)
        assert len(state.json()["view"]["hand"]) == 7
finally:
    server.terminate()
    server.wait()
