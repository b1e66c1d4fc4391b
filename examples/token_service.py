"""token_service.py ISSUER [SECONDS] greets whoever brings a token of token_issuer.py, and prints its address.

It fetches the issuer's key set again once that is SECONDS old.
"""

import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt
import pqov.jwt

keys = pqov.jwt.PyJWKClient(f"{sys.argv[1]}/jwks", lifespan=float(sys.argv[2]) if sys.argv[2:] else 300)


class Service(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            key = keys.get_signing_key_from_jwt(token)
            claims = jwt.decode(token, key, audience="api", options={"require": ["exp", "sub"]})
        except jwt.PyJWTError:
            self.send_error(401)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"Hello, {claims['sub']}".encode())


server = HTTPServer(("127.0.0.1", 0), Service)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
