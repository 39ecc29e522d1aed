"""Type into the language server, as an editor does, and time its answers."""

import json
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

from torchdevlint.frontends.lsp.server import TYPING_PAUSE_SECONDS

EDITS = 3


def waits(command: Sequence[str], files: Sequence[Path], environment: Mapping[str, str]) -> list[float]:
    """For each file, the median time from the end of the pause after an edit to the diagnostics."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as server:

        def send(method: str, params: object, **more: object) -> float:
            """Gives the time to the next message."""
            assert server.stdin
            assert server.stdout
            start, body = time.perf_counter(), json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | more)
            server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
            server.stdin.flush()
            headers = dict(line.split(b": ") for line in iter(server.stdout.readline, b"\r\n"))
            server.stdout.read(int(headers[b"Content-Length"]))
            return time.perf_counter() - start

        def wait_in(file: Path) -> float:
            text, name = file.read_text(encoding="utf-8"), {"uri": file.as_uri(), "version": 1}
            send("textDocument/didOpen", {"textDocument": name | {"languageId": "python", "text": text}})
            changes = ({"contentChanges": [{"text": f"{text}\nedited = {number}\n"}]} for number in range(EDITS))
            wait = median(send("textDocument/didChange", each | {"textDocument": name}) for each in changes)
            send("textDocument/didClose", {"textDocument": {"uri": file.as_uri()}})
            return wait - TYPING_PAUSE_SECONDS

        send("initialize", {"capabilities": {}}, id=1)
        return list(map(wait_in, files))
