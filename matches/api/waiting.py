"""What every call that can wait has in common."""

from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

from django.http import HttpRequest
from pydantic import AfterValidator, Field

from matches.runtime import limits

LONGEST_WAIT = 60

Wait = Annotated[
    float,
    Field(ge=0, allow_inf_nan=False, description=f"Seconds; capped at {LONGEST_WAIT}."),
    AfterValidator(lambda seconds: min(seconds, LONGEST_WAIT)),
]


def place_to_wait(request: HttpRequest, wait: float) -> AbstractContextManager[None]:
    return limits.waiting(request.META["REMOTE_ADDR"]) if wait else nullcontext()
