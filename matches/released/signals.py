"""The released signal for a finish, which `match_ended` has taken the place of."""

from typing import Any

from django.dispatch import Signal, receiver

from matches.signals import match_ended

match_finished = Signal()


@receiver(match_ended)
def _pass_on_a_finish(sender: Any, snapshot: Any, **_: Any) -> None:
    if snapshot.match.status == "finished":
        match_finished.send(sender, snapshot=snapshot)
