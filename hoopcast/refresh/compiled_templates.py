"""Keeps the site's compiled templates between refreshes."""

import hashlib
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from hoopcast.refresh.fingerprint import SITE_PACKAGES, fingerprint, installed


class CompiledTemplates(jinja2.BytecodeCache):
    """A folder with a file for each template. Jinja itself notices a changed template.

    A file counts as missing if it is damaged, or if other code compiled it. Jinja's own
    `FileSystemBytecodeCache` would run it, and would stop the build if it could not write.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._code = fingerprint(jinja2.__version__, installed(SITE_PACKAGES)).encode()

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            checksum, _, compiled = (self._folder / bucket.key).read_bytes().partition(b"\n")
            if checksum == self._checksum(compiled):
                bucket.bytecode_from_string(compiled)

    def dump_bytecode(self, bucket: Bucket) -> None:
        """Two processes may write one file at once. At worst, its checksum then fails."""
        compiled = bucket.bytecode_to_string()
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / bucket.key).write_bytes(self._checksum(compiled) + b"\n" + compiled)

    def _checksum(self, compiled: bytes) -> bytes:
        return hashlib.sha256(self._code + compiled).hexdigest().encode()
