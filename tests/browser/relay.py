"""A stretch of bad network between one browser and the test's own server, on loopback."""

import socket
import threading
from contextlib import suppress


class Relay:
    """While `silent`, it swallows everything and closes nothing, as Wi-Fi does when it drops.

    A connection that lost bytes stays dead. With `refuses_sockets` it answers as a school's filter would.
    """

    def __init__(self, server, refuses_sockets=False):
        self.silent, self.refuses_sockets, self._target = False, refuses_sockets, server.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open = [self._listener]
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        for end in list(self._open):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._open.append(near := self._listener.accept()[0])
                self._open.append(far := socket.create_connection(("127.0.0.1", self._target)))
                dead = threading.Event()
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=(*ends, dead), daemon=True).start()

    def _carry(self, source, sink, dead):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.silent:
                    dead.set()
                elif self.refuses_sockets and b"upgrade: websocket" in data.lower():
                    source.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
                elif not dead.is_set():
                    sink.sendall(data)
            if not dead.is_set():
                sink.shutdown(socket.SHUT_WR)
