"""A stand-in for `cloudflared tunnel --url URL`: its output, its `/ready`, and nginx as the edge.

The lines and the headers follow Cloudflare's source and documentation. As the real one does, it
prints its address before it has connected, its name works only a while after that, and it lives on
with no connection. STAND_IN_FOLDER has `port`, where nginx listens on loopback, and
`certificate.pem`; each start adds to `starts` there. These files there make trouble:

    offline        no tunnel can be requested
    no_udp         QUIC never connects, and a quick tunnel tries nothing else unless told to
    disconnected   it has no connection, as after sleep
    hung           `/ready` never answers
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

NAME_SECONDS = 2.0  # from the first connection until the name leads anywhere
CONFIG = """
daemon off; master_process off; pid {folder}/edge.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {folder}/certificate.pem; ssl_certificate_key {folder}/certificate.pem;
        if ($host != {name}) {{ return 530; }}
        if (!-f {folder}/{name}) {{ return 530; }}
        if (-f {folder}/disconnected) {{ return 530; }}
        location / {{
            proxy_pass {url};
            proxy_http_version 1.1;
            proxy_set_header Host $host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header CF-Connecting-IP $remote_addr;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_set_header X-Forwarded-Proto https;
        }}
    }}
}}"""


def option(name, default=None):
    return sys.argv[sys.argv.index(name) + 1] if name in sys.argv else default


def say(line):
    print("2026-01-01T00:00:00Z INF", line, file=sys.stderr, flush=True)


def trouble(name):
    return (folder / name).exists()


def connected():
    blocked = trouble("no_udp") and option("--protocol", "quic") == "quic"
    return not (blocked or trouble("disconnected"))


class Metrics(BaseHTTPRequestHandler):
    def do_GET(self):
        while trouble("hung"):
            time.sleep(0.05)
        status = 404 if self.path != "/ready" else 200 if connected() else 503
        body = json.dumps({"status": status, "readyConnections": int(status == 200)}).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def start_edge(name):
    port, url = (folder / "port").read_text(), option("--url")
    config = folder / "edge.conf"
    config.write_text(CONFIG.format(folder=folder, port=port, name=name, url=url))
    nginx = ["/usr/sbin/nginx", "-e", "stderr", "-c", config]
    subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *nginx])  # it goes when this does


if __name__ == "__main__":
    folder, name = Path(os.environ["STAND_IN_FOLDER"]), f"stand-in-{os.getpid()}.trycloudflare.com"
    with (folder / "starts").open("a") as starts:
        print(os.getpid(), file=starts)
    say("Requesting new quick Tunnel on trycloudflare.com...")
    if trouble("offline"):
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    say(f"|  https://{name}      |")
    start_edge(name)
    host, _, port = option("--metrics", "127.0.0.1:0").partition(":")
    metrics = ThreadingHTTPServer((host, int(port)), Metrics)
    threading.Thread(target=metrics.serve_forever, daemon=True).start()
    while not connected():
        time.sleep(0.05)
    say(f"Registered tunnel connection connIndex=0 protocol={option('--protocol', 'quic')}")
    time.sleep(NAME_SECONDS)
    (folder / name).touch()
    signal.pause()
