"""A browser client's files, in the form in which a server is handed them."""

import zlib
from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

import deflate

_SMALLEST = 12  # libdeflate's level. It packs the page 3% tighter than zlib can.

# Named here, since `mimetypes` on Windows can call a script plain text.
_CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript",  # a module is always read as UTF-8
    "json": "application/json",
    "svg": "image/svg+xml",
}


class File(NamedTuple):
    """A ready answer."""

    content_type: str
    gzipped: bytes
    etag: str
    is_lasting: bool  # its path changes whenever its content does
    inline_scripts: tuple[str, ...] = ()  # of a page: their hashes, such as `sha256-…`, for its policy

    @classmethod
    def of(cls, name: str, text: str, is_lasting: bool = False) -> Self:
        body = text.encode()
        content_type = _CONTENT_TYPES[name.rpartition(".")[2]]
        gzipped = bytes(deflate.gzip_compress(body, _SMALLEST))
        return cls(content_type, gzipped, f'W/"{zlib.crc32(body):08x}"', is_lasting)


# The files by path. It is a function, so that nothing is read before a browser asks.
Site = Callable[[], Mapping[str, File]]
