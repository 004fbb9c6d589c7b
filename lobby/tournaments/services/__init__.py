"""Everything that changes a tournament. Each is safe to repeat, from any thread or process."""
