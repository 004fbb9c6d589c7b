"""A phone's network: a TCP relay that stalls, drops and cuts what a test tells it to."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Line(BaseRequestHandler):
    def handle(self):
        self.mishap = None
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream:
            threading.Thread(target=self.answer, args=[upstream], daemon=True).start()
            with suppress(OSError):
                self.ask(upstream)
                upstream.shutdown(socket.SHUT_RDWR)

    def ask(self, upstream):
        while data := self.request.recv(65536):
            if b"/socket?" in data:
                self.server.sockets.append(self)
            mishap = self.server.take_mishap(data.partition(b"\r\n")[0].decode("latin-1"))
            if mishap == "drop":
                return
            while mishap == "stall":
                if not self.request.recv(65536):
                    return
            # A request's body may come apart from its first line.
            self.mishap = mishap or self.mishap
            upstream.sendall(data)

    def answer(self, upstream):
        with suppress(OSError):
            while data := upstream.recv(65536):
                if self.mishap == "hold":
                    self.server.let_go.wait()
                if self.mishap == "cut":
                    # Half a reply, or the browser itself would send the request again.
                    self.request.sendall(data[:9])
                    break
                if self not in self.server.frozen:
                    self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)


class PoorNetwork(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Line)
        self.upstream = server.port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.mishaps, self.sockets, self.frozen = [], [], []
        self.let_go = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def befall(self, path, *mishaps):
        """The next POSTs to that path: "stall" and "drop" lose the request, "cut" its reply.

        "hold" keeps the reply until `let_go` is set.
        """
        self.mishaps += [(path, mishap) for mishap in mishaps]

    def take_mishap(self, request_line):
        for path, mishap in self.mishaps:
            if request_line.startswith("POST") and f"{path} " in request_line.replace("?", " "):
                self.mishaps.remove((path, mishap))
                return mishap
        return None

    def freeze_sockets(self):
        """Those open now go silent, and stay open. New connections work."""
        self.frozen += self.sockets
