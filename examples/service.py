"""A web service on an exported policy: python examples/service.py POLICY REFERENCES [PORT]

POST /decide                     {"scores": [0.2, 0.9], "segment": ..., "amount": ...}
POST /forecast                   {"route_id": "R1", "stop_seq": 10, "at": "2026-03-02 08:02"}
POST /enrol?account_id=&word=    a recording
POST /verify?account_id=&word=   a recording

It listens on this machine only, and trusts its caller: put it behind your own login.
"""

import inspect
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import numpy as np

import cutline

MOST_BYTES = 20_000_000

policy, references = cutline.load(sys.argv[1]), Path(sys.argv[2])


def call(method: Callable[..., Any], names: Any, **fixed: Any) -> Any:
    try:
        arguments = inspect.signature(method).bind(**names, **fixed)
    except TypeError as error:
        raise cutline.InputError(str(error)) from None
    return method(**arguments.arguments)


def answer(path: str, query: dict[str, str], body: bytes) -> dict[str, Any] | None:
    # A recording is only ever the body. As text, `audio` would be a path on this machine.
    match path:
        case "/decide":
            return {"actions": np.asarray(call(policy.decide, json.loads(body))).tolist()}
        case "/forecast":
            return {"p_full": call(policy.forecast, json.loads(body))}
        case "/verify":
            return asdict(call(policy.verify, query, audio=body))
        case "/enrol":
            call(policy.enrol, query, audio=body)
            policy.save_references(references)
            return {}
    return None


class Handler(BaseHTTPRequestHandler):
    timeout = 30

    def do_POST(self) -> None:
        url, length = urlsplit(self.path), self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > MOST_BYTES:
            return self.reply(413, {"error": f"Give a Content-Length, up to {MOST_BYTES}."})
        try:
            found = answer(url.path, dict(parse_qsl(url.query)), self.rfile.read(int(length)))
        except (cutline.InputError, json.JSONDecodeError, UnicodeDecodeError) as error:
            return self.reply(400, {"error": str(error)})
        if found is None:
            return self.reply(404, {"error": f"There is no {url.path}."})
        self.reply(200, found)

    def reply(self, status: int, content: dict[str, Any]) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content | {"policy": policy.checksum}).encode())


if references.exists():
    policy.load_references(references)
policy.warm_up()
with ThreadingHTTPServer(("127.0.0.1", int([*sys.argv, 8000][3])), Handler) as server:
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
