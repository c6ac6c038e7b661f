"""Sockets to the real server, with the cookies of a test's client."""

import json

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


def open_socket(server, path, client=None, **options):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items()) if client else ""
    headers = {"Cookie": cookies} if cookies else {}
    return connect(f"ws://127.0.0.1:{server.port}{path}", additional_headers=headers, proxy=None, **options)


def first_word(socket):
    """What it says first, or the code with which it closes."""
    try:
        return socket.recv(15)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def answer_to(socket, text):
    socket.send(text)
    for _ in range(30):
        if "answer" in (word := json.loads(socket.recv(15))):
            return word
    raise AssertionError("it gave no answer")


def until_closed(socket):
    """The pictures that still come, and the code with which it closes. Heartbeats keep the wait bounded."""
    pictures = []
    for _ in range(30):
        if isinstance(word := first_word(socket), int):
            return pictures, word
        pictures += [] if "beat" in json.loads(word) else [word]
    raise AssertionError("it stayed open")
