"""JSON after a four-byte length, on SOCKET. A message may have 1,024 bytes and take a second.

Each argument plants a defect: idle-timer, short-limit, hasty, drops, garbles, leaks, fragile or slots.
"""
import json
import os
import socket
import struct
import sys
import threading
import time

defects = set(sys.argv[1:])
LIMIT = 1023 if "short-limit" in defects else 1024
SECONDS = 0.1 if "hasty" in defects else 1
slots = threading.Semaphore(6 if "slots" in defects else 10_000)
leaked = []


def read(client, length, deadline):
    data = b""
    while len(data) < length:
        client.settimeout(SECONDS if "idle-timer" in defects else max(0.001, deadline - time.monotonic()))
        more = client.recv(length - len(data))
        if not more:
            if data and "leaks" in defects:
                leaked.append(open(os.devnull))
            raise EOFError
        data += more
    return data


def send(client, text):
    client.sendall(struct.pack(">I", len(text)) + text.encode())


def answer(message):
    try:
        json.loads(message)
        return '{"ok": true}'
    except RecursionError:
        if "fragile" in defects:
            os._exit(70)
        return '{"error": "too deep"}'
    except ValueError:
        return "{oops" if "garbles" in defects else '{"error": "not JSON"}'


def serve(client):
    with slots, client:
        try:
            for _ in range(100 if "drops" in defects else sys.maxsize):
                deadline = time.monotonic() + SECONDS
                (length,) = struct.unpack(">I", read(client, 4, deadline))
                if length > LIMIT and "fragile" not in defects:
                    return send(client, '{"error": "too large"}')
                send(client, answer(read(client, length, deadline)))
        except (EOFError, OSError):
            pass


if "slots" in defects:
    SECONDS = 60
listener = socket.socket(socket.AF_UNIX)
listener.bind(os.environ["SOCKET"])
listener.listen(4)
while True:
    threading.Thread(target=serve, args=(listener.accept()[0],), daemon=True).start()
