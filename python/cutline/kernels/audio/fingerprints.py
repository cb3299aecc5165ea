"""Fingerprints of content, which key the tables that persist between builds."""

from typing import Any

import xxhash

from cutline.version import __version__


def fingerprint(*parts: Any) -> int:
    """A bigint for the bytes of these buffers."""
    digest = _new_digest()
    for part in parts:
        digest.update(part)
    return _as_bigint(digest)


def file_fingerprint(path: str) -> int:
    """The fingerprint of a file's bytes: neither its name nor its date can hide a change."""
    digest = _new_digest()
    with open(path, "rb", buffering=0) as file:
        while chunk := file.read(1 << 17):
            digest.update(chunk)
    return _as_bigint(digest)


def _new_digest() -> Any:
    # Another version of Cutline may compute other numbers, so it must not find this one's.
    return xxhash.xxh3_64(__version__.encode())


def _as_bigint(digest: Any) -> int:
    return int.from_bytes(digest.digest(), "big", signed=True)
