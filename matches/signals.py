"""A match's signals carry its `snapshot`."""

from django.dispatch import Signal

# Sent after the commit of any change, with the types of its `events`. It runs on the thread that
# writes for every table, so receivers must not block.
match_changed = Signal()

# Sent once a match, when it is finished or abandoned, inside that change's transaction: what a
# receiver writes is committed with the ending or not at all.
match_ended = Signal()

# Sent with a `seat` that has left its match or come back to it, inside that change's transaction.
seat_left_or_returned = Signal()
