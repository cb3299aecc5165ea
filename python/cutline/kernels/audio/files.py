"""Find an audio file on disk, however the file system spells its name."""

import os
import unicodedata


def on_disk(path: str) -> str:
    """The path as it is stored. macOS saves names decomposed, and a table's text is composed."""
    folder, name = os.path.split(path)
    if path.isascii() or not name or os.path.exists(path):
        return path
    folder = on_disk(folder)
    spellings = (name, unicodedata.normalize("NFD", name), unicodedata.normalize("NFC", name))
    return next(filter(os.path.exists, (os.path.join(folder, each) for each in spellings)), path)
