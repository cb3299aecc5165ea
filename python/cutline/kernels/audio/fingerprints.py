"""Fingerprints of content, which key the tables that persist between builds."""

from typing import Any

import xxhash


def fingerprint(*parts: Any) -> int:
    """A bigint for the bytes of these buffers."""
    digest = xxhash.xxh3_64()
    for part in parts:
        digest.update(part)
    return _as_bigint(digest)


def file_fingerprint(path: str) -> int:
    """The fingerprint of a file's bytes: neither its name nor its date can hide a change."""
    digest = xxhash.xxh3_64()
    with open(path, "rb", buffering=0) as file:
        while chunk := file.read(1 << 17):
            digest.update(chunk)
    return _as_bigint(digest)


def _as_bigint(digest: Any) -> int:
    return int.from_bytes(digest.digest(), "big", signed=True)
