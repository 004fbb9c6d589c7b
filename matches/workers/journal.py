"""The server log's lines about matches: codes and numbers, never names or cards."""

import logging
from typing import Any

from matches.records.snapshot import Snapshot

logger = logging.getLogger(__name__)

MILESTONES = {"match_started", "match_finished", "match_abandoned", "admin_acted"}


def note(snapshot: Snapshot, events: list[str], **_: Any) -> None:
    level = logging.DEBUG if MILESTONES.isdisjoint(events) else logging.INFO
    logger.log(level, "%s v%d: %s", snapshot.match.code, snapshot.match.version, ", ".join(events))
