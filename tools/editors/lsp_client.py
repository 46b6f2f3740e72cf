"""A small blocking LSP client, for the tests and the benchmark."""

import json
import subprocess
import time
from collections.abc import Sequence
from typing import IO, Any, Self, cast

Json = Any


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def encode(**message: Json) -> bytes:
    return frame(json.dumps({"jsonrpc": "2.0", **message}).encode())


class LspClient:
    """Runs a server, and ends it when the `with` block ends."""

    def __init__(self, command: Sequence[str], log: int | IO[bytes] | None = None) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log
        )
        self.input = cast(IO[bytes], self.process.stdin)
        self.output = cast(IO[bytes], self.process.stdout)
        self.last_id = 0
        # When the last byte of the latest message was read, by time.perf_counter.
        self.arrival = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.communicate()

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, **message: Json) -> None:
        self.write(encode(**message))

    def notify(self, method: str, params: Json = None) -> None:
        self.send(method=method, params=params)

    def receive(self) -> Json:
        """The next response or notification. The server's own requests get an empty answer."""
        while True:
            length = 0
            while (line := self.output.readline()) != b"\r\n":
                if not line:
                    raise EOFError(f"the server ended with status {self.process.wait()}")
                if line.startswith(b"Content-Length:"):
                    length = int(line.partition(b":")[2])
            body = self.output.read(length)
            self.arrival = time.perf_counter()
            message = json.loads(body.decode())
            if "method" not in message or "id" not in message:
                return message
            self.send(id=message["id"], result=None)

    def call(self, method: str, params: Json = None) -> Json:
        """The whole response to a request."""
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.response(self.last_id)

    def response(self, request_id: Json) -> Json:
        while (message := self.receive()).get("id") != request_id:
            pass
        return message

    def request(self, method: str, params: Json = None) -> Json:
        response = self.call(method, params)
        if "error" in response:
            raise RuntimeError(f"{method}: {response['error']['message']}")
        return response["result"]

    def initialize(self, capabilities: Json, options: Json = None) -> Json:
        params = {"processId": None, "rootUri": None, "capabilities": capabilities}
        result = self.request("initialize", params | {"initializationOptions": options})
        self.notify("initialized", {})
        return result["capabilities"]

    def diagnostics(self) -> Json:
        """The next that the server publishes."""
        while (message := self.receive()).get("method") != "textDocument/publishDiagnostics":
            pass
        return message["params"]["diagnostics"]

    def open(self, uri: str, text: str) -> None:
        item = {"uri": uri, "languageId": "wat", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri: str, version: int, changes: Sequence[Json]) -> None:
        document = {"uri": uri, "version": version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
