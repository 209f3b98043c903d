"""The cache: one league's work on old seasons and earlier days, kept between refreshes."""

import hashlib
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec
import pandas as pd
import pyarrow as pa

from hoopcast.model.data.memo import PRESEASON_LISTS, Memo, Result
from hoopcast.model.forecast.file import from_numpy, to_numpy
from hoopcast.refresh.fingerprint import fingerprint

CHECKSUM_BYTES = 4


class Cache(Memo):
    """Results in a file, each under a hash of all that it was made from, so none can be stale.

    `common` is what every result depends on, and `tables` has a hash of each season's tables.
    A file that is missing or damaged counts as empty. Use it in a `with`.
    """

    def __init__(self, path: Path, common: object, tables: Mapping[int, dict[str, bytes]]) -> None:
        self._path, self._common, self._tables = path, fingerprint(common), tables
        self._saved = _read(path)
        self._used: dict[bytes, bytes | memoryview] = {}

    def recall(
        self,
        kind: type[Result],
        work: Callable[[], Result],
        inputs: object,
        through: int | None = None,
        next_lists: bool = False,
    ) -> Result:
        past = [tables for year, tables in self._tables.items() if through and year <= through]
        following = self._tables.get(through + 1, {}) if through and next_lists else {}
        lists = [following.get(name) for name in PRESEASON_LISTS]
        key = hashlib.sha256(_packed((self._common, inputs, through, past, lists))).digest()
        if key not in self._used:
            self._used[key] = self._saved.get(key) or _packed(work())
        # A new result is unpacked too, so that it is laid out in memory as a kept one is.
        return msgspec.msgpack.decode(
            self._used[key],
            type=kind,
            dec_hook=_from_plain,
            ext_hook=lambda _, data: bytearray(data),
        )

    def depend_on(self, inputs: object) -> None:
        self._common = fingerprint(self._common, inputs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """If anything is new, keep the results that were asked for, and drop the rest."""
        if self._used.keys() - self._saved.keys():
            body = _packed(self._used)
            # The forecast does not need it, and the checksum will show if it was cut short.
            with suppress(OSError):
                self._path.parent.mkdir(exist_ok=True)
                with self._path.open("wb") as file:
                    file.writelines([_checksum(body), body])


def _read(path: Path) -> dict[bytes, memoryview]:
    with suppress(OSError):
        content = memoryview(path.read_bytes())
        checksum, body = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
        if checksum == _checksum(body):
            return msgspec.msgpack.decode(body, type=dict[bytes, memoryview])
    return {}


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(CHECKSUM_BYTES)


def _packed(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_to_plain)


def _to_plain(value: object) -> object:
    if isinstance(value, pd.DataFrame):
        return memoryview(pa.ipc.serialize_pandas(value, nthreads=1))
    return from_numpy(value)


def _from_plain(kind: type, saved: Any) -> object:
    if kind is pd.DataFrame:
        return pa.ipc.deserialize_pandas(saved, use_threads=False)
    return to_numpy(kind, saved)
