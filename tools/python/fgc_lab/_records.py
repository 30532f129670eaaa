"""The records of .fgcrec and .fgcp files, as dicts of texts and arrays."""

import ctypes
import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from ._native import FgcError, Handle, checked, library

CHUNK_FRAMES = 256

_FILE_HEADER_BYTES = 16
_RECORD_HEADER_BYTES = 28
_RUN = 0
_TEXT = 0
# The element types of csrc/api/format.h, by their number there.
_DTYPES = [np.dtype(code) for code in ("S1", "u1", "i1", "u2", "i2", "u4", "i4", "f4", "f8")]

#: Each value is a str or a two-dimensional array.
Fields = dict[str, Any]


class Record(NamedTuple):
    tag: str
    key: int
    fields: Fields
    physics: int


def _read_field(record: int, index: int) -> Any:
    native = library()
    kind = native.fgc_array_type(record, index)
    shape = (native.fgc_array_rows(record, index), native.fgc_array_columns(record, index))
    values = np.empty(shape, _DTYPES[kind])
    ctypes.memmove(values.ctypes.data, native.fgc_array_values(record, index), values.nbytes)
    return values.tobytes().decode() if kind == _TEXT else values


def read_fields(record: int) -> Fields:
    native = library()
    return {
        native.fgc_array_name(record, index).decode(): _read_field(record, index)
        for index in range(native.fgc_record_arrays(record))
    }


def read_run(file: BinaryIO) -> Iterator[Record]:
    """Yields each record once the engine has checked it."""
    native = library()
    with Handle(native.fgc_reader_create(_RUN), native.fgc_reader_destroy) as reader:
        while wanted := native.fgc_reader_wants(reader):
            piece = file.read(wanted)
            checked(native.fgc_reader_feed(reader, piece, len(piece)))
            if record := native.fgc_reader_record(reader):
                tag, key = native.fgc_record_tag(record).decode(), native.fgc_record_key(record)
                yield Record(tag, key, read_fields(record), native.fgc_reader_physics(reader))


def json_field(fields: Fields, name: str, kind: type) -> Any:
    try:
        value = json.loads(fields[name])
    except (KeyError, TypeError, ValueError):
        value = None
    if not isinstance(value, kind):
        raise FgcError(f'The file is damaged: it has no valid "{name}".', "damaged_file")
    return value


def new_record(tag: str, key: int, count: int, fields: Fields) -> Handle:
    native = library()
    handle = Handle(native.fgc_record_create(tag.encode(), key, count), native.fgc_record_destroy)
    with handle as record:
        for name, value in fields.items():
            is_text = isinstance(value, str)
            array = np.frombuffer(value.encode(), _DTYPES[_TEXT])[:, None] if is_text else value
            kind, values = _DTYPES.index(array.dtype), array.tobytes()
            checked(native.fgc_record_add(record, name.encode(), kind, *array.shape, values))
    return handle


def encode(tag: str, key: int, count: int, fields: Fields) -> bytes:
    native = library()
    with new_record(tag, key, count, fields) as record:
        size = checked(native.fgc_record_encode(record))
        return ctypes.string_at(native.fgc_record_bytes(record), size)


def run_file(encoded: Iterable[bytes], physics: int) -> Iterator[bytes]:
    """The pieces of a .fgcrec that holds these records."""
    native = library()
    header = ctypes.create_string_buffer(_FILE_HEADER_BYTES)
    native.fgc_file_header(_RUN, physics, header)
    yield header.raw
    seal = 0
    for record in encoded:
        seal = native.fgc_file_seal(seal, record)
        yield record
    end = ctypes.create_string_buffer(_RECORD_HEADER_BYTES)
    native.fgc_file_end(seal, end)
    yield end.raw


def encode_checkpoint(record: int, physics: int) -> bytes:
    native = library()
    size = checked(native.fgc_checkpoint_encode(record, physics))
    return ctypes.string_at(native.fgc_record_bytes(record), size)


def decode_checkpoint(data: bytes) -> Handle:
    native = library()
    pointer = native.fgc_checkpoint_decode(data, len(data), native.fgc_physics_version())
    return Handle(pointer, native.fgc_record_destroy)
