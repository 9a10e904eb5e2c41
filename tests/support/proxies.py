"""Proxies on loopback. Whatever host a client asks for, they lead to one port on 127.0.0.1, and resolve nothing."""

import base64
import select
import socket
import ssl
from socketserver import StreamRequestHandler

from smalt_sandbox.servers import Background


class Proxy(Background):
    def __init__(self, handler, upstream, login="", tls=None, host="127.0.0.1"):
        self.upstream, self.login, self.tls, self.asked = upstream, login.encode(), tls, []
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, 0), handler)
        self.address = f"{f'[{host}]' if ':' in host else host}:{self.server_address[1]}"


class Forward(StreamRequestHandler):
    rbufsize = 0

    def setup(self):
        if self.server.tls:
            self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        super().setup()

    def greet(self):
        """The host that the client may have, or nothing."""
        return "forwarded"

    def handle(self):
        if not (host := self.greet()):
            return
        self.server.asked.append(host)
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream, self.request:
            other = {upstream: self.request, self.request: upstream}
            while True:
                for end in select.select(list(other), [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other[end].sendall(data)


class Connect(Forward):
    def greet(self):
        if not (lines := list(iter(lambda: self.rfile.readline().strip(), b""))):
            return None
        login = self.server.login and b"Basic " + base64.b64encode(self.server.login)
        # It also refuses a login that it did not ask for, which could only be the cluster's.
        if [line.partition(b": ")[2] for line in lines if b"authorization: " in line.lower()] != (
            [login] if login else []
        ):
            self.wfile.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            return None
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return lines[0].split()[1].decode().rpartition(":")[0].strip("[]")


class Socks(Forward):
    def take(self, count=None):
        """Without a count, the next byte has it."""
        return self.request.recv(count or ord(self.take(1)), socket.MSG_WAITALL)

    def greet(self):
        method = 2 if self.server.login else 0
        if self.take(1) != b"\5" or method not in self.take():
            return None
        self.wfile.write(bytes([5, method]))
        if method:
            self.take(1)
            is_known = self.take() + b":" + self.take() == self.server.login
            self.wfile.write(bytes([1, not is_known]))
            if not is_known:
                return None
        family, size = {1: (socket.AF_INET, 4), 3: (None, None), 4: (socket.AF_INET6, 16)}[self.take(4)[3]]
        host = self.take(size)
        self.take(2)
        self.wfile.write(bytes([5, 0, 0, 1]) + bytes(6))
        return socket.inet_ntop(family, host) if family else host.decode()


def serving(pair, folder):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*pair.write(folder, "serving"))
    return tls
