# SPDX-License-Identifier: GPL-2.0
"""edit_recording.py [PATTERN REPLACEMENT | --old-attrs | --mmap-len] <perf.data >perf.data

Drop the stored encodings from a little-endian file or pipe. With a pattern, keep them, and
substitute in each of their strings instead. With --old-attrs, only cut a file's attributes to
the size of Linux 6.1. With --mmap-len, only give its HEADER_COMPRESSED a length of one page.
"""

import io
import os
import re
import struct
import sys

PIPE_HEADER_SIZE = 16
RECORD_HEADER_FEATURE = 80
HEADER_COMPRESSED = 27
HEADER_PMU_CAPS = 31
PERF_ATTR_SIZE_VER7 = 128


def take_number(stream: io.BytesIO) -> int:
    return int.from_bytes(stream.read(4), "little")


def pack_string(text: bytes) -> bytes:
    size = (len(text) // 64 + 1) * 64
    return struct.pack(f"<I{size}s", size, text)


def edit_caps(caps: bytes) -> bytes:
    stream, entries = io.BytesIO(caps), []
    for _ in range(take_number(stream)):
        strings = [stream.read(take_number(stream)).rstrip(b"\0")
                   for _ in range(2 * take_number(stream) + 1)]
        if strings[-1].startswith(b"generic_events/"):
            if len(sys.argv) == 1:
                continue
            pattern, replacement = map(os.fsencode, sys.argv[1:])
            strings = [re.sub(pattern, replacement, text) for text in strings]
        entries.append(struct.pack("<I", len(strings) // 2) + b"".join(map(pack_string, strings)))
    return struct.pack("<I", len(entries)) + b"".join(entries)


def edit_pipe(data: bytes) -> bytes:
    result, at = data[:PIPE_HEADER_SIZE], PIPE_HEADER_SIZE
    while at < len(data):
        kind, _, size = struct.unpack_from("<IHH", data, at)
        record = data[at:at + size]
        if kind == RECORD_HEADER_FEATURE and record[8] == HEADER_PMU_CAPS:
            caps = edit_caps(record[16:])
            record = struct.pack("<IHHQ", kind, 0, 16 + len(caps), HEADER_PMU_CAPS) + caps
        result += record
        at += size
    return result


def find_section(data: bytes, feature: int) -> int:
    start, length, _, _, features = struct.unpack_from("<5Q", data, 40)
    return int(start + length + 16 * (features % (1 << feature)).bit_count())


def edit_file(data: bytes) -> bytes:
    at = find_section(data, HEADER_PMU_CAPS)
    offset, size = struct.unpack_from("<2Q", data, at)
    caps = edit_caps(data[offset:offset + size])
    return data[:at] + struct.pack("<2Q", len(data), len(caps)) + data[at + 16:] + caps


def cut_attrs(data: bytes) -> bytes:
    size, start, length = struct.unpack_from("<3Q", data, 16)
    result, attrs = bytearray(data), b""
    for entry in (data[at:at + size] for at in range(start, start + length, size)):
        attrs += entry[:4] + struct.pack("<I", PERF_ATTR_SIZE_VER7) + entry[8:PERF_ATTR_SIZE_VER7]
        attrs += entry[-16:]
    struct.pack_into("<3Q", result, 16, PERF_ATTR_SIZE_VER7 + 16, start, len(attrs))
    result[start:start + len(attrs)] = attrs
    return bytes(result)


def set_mmap_len(data: bytes) -> bytes:
    offset, = struct.unpack_from("<Q", data, find_section(data, HEADER_COMPRESSED))
    return data[:offset + 16] + struct.pack("<I", 4096) + data[offset + 20:]


recording = sys.stdin.buffer.read()
edit = edit_pipe if recording[8] == PIPE_HEADER_SIZE else edit_file
edit = {"--old-attrs": cut_attrs, "--mmap-len": set_mmap_len}.get(sys.argv[-1], edit)
sys.stdout.buffer.write(edit(recording))
