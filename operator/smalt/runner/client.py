"""What ansible-runner starts in place of ansible-playbook: it hands its arguments and stdio to the fork server.

It starts once per pass, so it imports only built-in modules.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import sys

LOST = 250


def main(socket_path: str, *arguments: str) -> int:
    # Ctrl-C reaches the whole process group, and the caller decides whether it ends the pass.
    _signal.signal(_signal.SIGINT, _signal.SIG_IGN)
    connection = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
    stdio = b"".join(descriptor.to_bytes(4, sys.byteorder) for descriptor in range(3))
    connection.connect(socket_path)
    connection.sendmsg([b"\0"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, stdio)])
    connection.sendall("\0".join(arguments).encode() + b"\n")
    answer = connection.recv(1)
    return answer[0] if answer else LOST


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
