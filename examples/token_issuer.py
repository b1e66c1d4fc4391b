"""token_issuer.py issues JSON Web Tokens on a free port of this machine, and prints its address.

GET /jwks gives the key set, POST /token a token, and POST /rotate moves on to the next key. A real issuer
would first find out who is asking, and would keep its keys from one start to the next.
"""

import json
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

import jwt
import pqov
import pqov.jwt

# The middle key signs. The next one is published ahead, so that services have it before they need it. The one
# before stays published until its last token has expired.
keys: list[Any] = [pqov.SecretKey.generate() for _ in range(3)]


class Issuer(BaseHTTPRequestHandler):
    def reply(self, text: str) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self) -> None:
        if self.path == "/jwks":
            self.reply(json.dumps(pqov.jwt.to_jwks(key.public_key() for key in keys)))
        else:
            self.send_error(404)

    def do_POST(self) -> None:
        if self.path == "/token":
            claims = {"sub": "alice", "aud": "api", "exp": int(time.time()) + 900}
            self.reply(jwt.encode(claims, keys[1], "uov-Is", {"kid": keys[1].public_key().thumbprint()}))
        elif self.path == "/rotate":
            keys[:] = [*keys[1:], pqov.SecretKey.generate()]
            self.reply("rotated")
        else:
            self.send_error(404)


pqov.jwt.register()
server = HTTPServer(("127.0.0.1", 0), Issuer)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
