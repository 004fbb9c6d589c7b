"""Files of any length, made and sent a piece at a time so that none is ever whole in memory."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from matches.spreadsheets import csv_lines

PIECE_LENGTH = 32_000

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def csv_file(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponseBase:
    return _download(f"{title}.csv", "text/csv; charset=utf-8", csv_lines(header, rows))


def json_file(title: str, content: dict[str, Any]) -> HttpResponseBase:
    return _download(f"{title}.json", "application/json", json_text(content))


def _download(filename: str, content_type: str, text: Iterable[str]) -> HttpResponseBase:
    """A file that fits in one piece is an ordinary answer, with its length."""
    pieces = _in_pieces(text)
    first = list(islice(pieces, 2))
    headers = {"Content-Disposition": str(content_disposition_header(True, filename))}
    if len(first) < 2:
        return HttpResponse(first, content_type, headers=headers)
    return StreamingHttpResponse(chain(first, pieces), content_type, headers=headers)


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


def _in_pieces(text: Iterable[str]) -> Iterator[str]:
    piece = ""
    for part in text:
        if len(piece) >= PIECE_LENGTH:
            yield piece
            piece = ""
        piece += part
    yield piece
