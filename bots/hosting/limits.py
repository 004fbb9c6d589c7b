"""What a hosted bot may use. docs/workshop.md states the same."""

SOURCE_CHARACTERS = 20_000
LOAD_SECONDS = 0.5
MOVE_SECONDS = 0.2
MEMORY_BYTES = 32 * 2**20
KEPT_BYTES = 512 * 2**10
"""Of its globals, which are stored between moves."""
PRINTED_BYTES = 100_000
"""In one move."""
SHOWN_CHARACTERS = 4_000
"""Of all that it prints in a test."""
MESSAGE_CHARACTERS = 200
"""Of an error, or of an answer that is no card."""
TEST_SECONDS = 10
"""After thinking for this long in all, a bot starts no more games of a test."""
TEST_TIMEOUTS = 3
"""After these it is not asked again, and the rest of the test is played at random."""
