"""Both signals carry `snapshot`, a `matches.snapshot.Snapshot`."""

from django.dispatch import Signal

# Sent after the commit of any change, with the types of its `events`. It runs on the thread that
# writes for every table, so receivers must not block.
match_changed = Signal()

# Sent once a match, inside the transaction of its last bid: what a receiver writes is committed
# with the result or not at all.
match_finished = Signal()
