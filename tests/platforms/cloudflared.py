"""A stand-in for `cloudflared tunnel --url URL`: its output, and a real nginx as the far end.

The lines and the headers follow Cloudflare's source and documentation. STAND_IN_FOLDER has
`port`, where nginx listens on loopback, and `certificate.pem`; each start adds to `starts` there.
"""

import os
import sys
from pathlib import Path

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

if __name__ == "__main__":
    folder, url = Path(os.environ["STAND_IN_FOLDER"]), sys.argv[sys.argv.index("--url") + 1]
    with (folder / "starts").open("a") as starts:
        print(os.getpid(), file=starts)
    stamp, name = "2026-01-01T00:00:00Z", f"stand-in-{os.getpid()}.trycloudflare.com"
    print(stamp, "INF Requesting new quick Tunnel on trycloudflare.com...", file=sys.stderr)
    if (folder / "offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    print(stamp, f"INF |  https://{name}      |", file=sys.stderr, flush=True)
    config = CONFIG.format(folder=folder, port=(folder / "port").read_text(), name=name, url=url)
    (folder / "edge.conf").write_text(config)
    os.execv("/usr/sbin/nginx", ["nginx", "-e", "stderr", "-c", str(folder / "edge.conf")])
