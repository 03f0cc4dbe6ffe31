"""Python's own HTTP server on PORT. The argument is `single` or `threaded`."""
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = b"x" * (16 << 20) if self.path == "/large" else b"ok"
        self.send_response(503 if self.path == "/unavailable" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()

    def log_message(self, *arguments):
        pass


kind = {"single": HTTPServer, "threaded": ThreadingHTTPServer}[sys.argv[1]]
kind(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
