"""Files of any length, made and sent a chunk at a time so that none is ever whole in memory."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy

from matches.runtime import limits
from matches.runtime.database import borrowed_connection
from matches.spreadsheets import csv_lines

CHUNK_LENGTH = 32_000
RATE = limits.Rate("downloads", 90, 60, gettext_lazy("Too many downloads from your address."))
MAKING = limits.Queue(1)

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


class Download(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Django would make every chunk before it sent one."""
        chunks = iter(self)
        while chunk := await sync_to_async(_next_chunk)(chunks):
            yield chunk


@MAKING.turn()
@borrowed_connection()
def _next_chunk(chunks: Iterator[bytes]) -> bytes:
    return next(chunks, b"")


def csv_file(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponseBase:
    return _download(f"{title}.csv", "text/csv; charset=utf-8", csv_lines(header, rows))


def json_file(title: str, content: dict[str, Any]) -> HttpResponseBase:
    return _download(f"{title}.json", "application/json", json_text(content))


def _download(filename: str, content_type: str, text: Iterable[str]) -> HttpResponseBase:
    """A file that fits in one chunk is an ordinary answer, with its length."""
    chunks = _in_chunks(text)
    with MAKING.turn():
        first = list(islice(chunks, 2))
    headers = {"Content-Disposition": str(content_disposition_header(True, filename))}
    if len(first) < 2:
        return HttpResponse(first, content_type, headers=headers)
    return Download(chain(first, chunks), content_type, headers=headers)


def json_text(value: object) -> Iterator[str]:
    """An iterator is written as a list, and is read only as far as it has been sent."""
    if isinstance(value, Iterator):
        yield "["
        for place, each in enumerate(value):
            yield ", " if place else ""
            yield from json_text(each)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values()):
        for place, (key, each) in enumerate(value.items()):
            yield f"{', ' if place else '{'}{_encode(key)}: "
            yield from json_text(each)
        yield "}"
    else:
        yield _encode(value)


def _in_chunks(text: Iterable[str]) -> Iterator[str]:
    chunk = ""
    for part in text:
        if len(chunk) >= CHUNK_LENGTH:
            yield chunk
            chunk = ""
        chunk += part
    yield chunk
