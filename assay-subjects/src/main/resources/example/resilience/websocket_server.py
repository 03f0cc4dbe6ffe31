"""Echoes WebSocket frames on PORT, each after a ping and in two fragments. With `trusting`, a huge frame ends it."""
import base64
import hashlib
import os
import re
import socketserver
import struct
import sys

LIMIT = 100


class Echo(socketserver.StreamRequestHandler):
    def handle(self):
        head = b""
        while (line := self.rfile.readline()).strip():
            head += line
        key = re.search(rb"(?i)Sec-WebSocket-Key: (\S+)", head)[1]
        accept = base64.b64encode(hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest())
        self.wfile.write(b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                         b"Sec-WebSocket-Accept: " + accept + b"\r\n\r\n")
        while True:
            first, second = self.rfile.read(2)
            length = second & 0x7F
            if length == 127 and "trusting" in sys.argv:
                os._exit(1)
            if length > LIMIT:
                return self.send(0x88, struct.pack(">H", 1009))
            mask = self.rfile.read(4)
            payload = bytes(byte ^ mask[i % 4] for i, byte in enumerate(self.rfile.read(length)))
            if first == 0x81:
                self.send(0x89, b"")
                self.send(0x01, payload[:2])
                self.send(0x80, payload[2:])

    def send(self, first, payload):
        self.wfile.write(bytes([first, len(payload)]) + payload)


socketserver.ThreadingTCPServer(("127.0.0.1", int(os.environ["PORT"])), Echo).serve_forever()
