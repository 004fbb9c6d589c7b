from matches import released  # noqa: F401 (importing it makes the old module paths work)
