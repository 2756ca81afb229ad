"""zstd, with a first byte that says how to undo it."""

from pathlib import Path

from zstandard import ZstdCompressionDict, ZstdCompressor, ZstdDecompressor, compress, decompress

AS_IS, ALONE, WITH_DICTIONARY = b"\0", b"\1", b"\2"
WORTH_COMPRESSING, LONG = 128, 32_000

# A short checkpoint is mostly names that every checkpoint has. This was trained on the demo cases in
# tests/chat/paused. Stored rows need it for ever, so a better one must come beside it, with its own byte.
DICTIONARY = ZstdCompressionDict(Path(__file__).with_suffix(".dictionary").read_bytes())
DICTIONARY.precompute_compress(level=9)


def pack(plain: bytes) -> bytes:
    if len(plain) < WORTH_COMPRESSING:
        return AS_IS + plain
    if len(plain) < LONG:
        small = WITH_DICTIONARY + ZstdCompressor(dict_data=DICTIONARY, write_dict_id=False).compress(plain)
    else:
        small = ALONE + compress(plain)
    return small if len(small) < len(plain) else AS_IS + plain


def unpack(packed: bytes) -> bytes:
    how, body = packed[:1], packed[1:]
    if how == WITH_DICTIONARY:
        return ZstdDecompressor(dict_data=DICTIONARY).decompress(body)
    return decompress(body) if how == ALONE else body
