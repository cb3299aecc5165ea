"""Write so that a reader, or a failure at any point, finds the old content or the new."""

import json
import os
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from cutline.errors import InputError
from cutline.policy.frozen import POLICY_FILE, TABLE_FILE, Frozen, is_ours, refuse_later

_SCRATCH = ".cutline-"


def write_frozen(frozen: Frozen, folder: Path) -> None:
    """Replacing policy.json is the one step that changes the export. Others' files are kept."""
    _refuse_foreign(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / f"{_SCRATCH}lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another export is writing to {folder}. Wait for it to end.") from None
    with held:
        for name, content in frozen.files.items():
            replace_file(folder / name, content)
        text = json.dumps(frozen.document, indent=1, ensure_ascii=False, allow_nan=False)
        replace_file(folder / POLICY_FILE, f"{text}\n".encode())
        for path in folder.iterdir():
            is_old = TABLE_FILE.fullmatch(path.name) and path.name not in frozen.files
            if is_old or path.match(f"{_SCRATCH}*.part"):
                path.unlink()


def replace_file(path: Path, content: bytes, new_mode: int = 0o666) -> None:
    """A file that is replaced keeps its permissions."""
    mode = path.stat().st_mode & 0o777 if path.exists() else new_mode
    part = path.with_name(f"{_SCRATCH}{uuid4().hex}.part")
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(part, path)
    finally:
        part.unlink(missing_ok=True)


def _refuse_foreign(folder: Path) -> None:
    file = folder / POLICY_FILE
    if file.is_file() and is_ours(text := file.read_bytes()):
        refuse_later(file, text)
    elif folder.exists() and not (folder.is_dir() and all(map(_is_left_over, folder.iterdir()))):
        raise InputError(f"{folder} is neither empty nor an export. Choose another --to.")


def _is_left_over(path: Path) -> bool:
    """By a first export that did not finish."""
    return path.is_file() and bool(
        path.name.startswith(_SCRATCH) or TABLE_FILE.fullmatch(path.name)
    )
