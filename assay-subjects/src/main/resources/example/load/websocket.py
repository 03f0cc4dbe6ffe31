"""Answers each message in two fragments, but only once the client has answered a ping."""

import asyncio
import os

import websockets


async def serve(socket):
    try:
        async for message in socket:
            await (await socket.ping())
            await socket.send(["echo ", message])
    except websockets.ConnectionClosed:
        pass


async def main():
    async with websockets.serve(serve, "127.0.0.1", int(os.environ["PORT"])):
        await asyncio.Future()


asyncio.run(main())
