"""The matches of an account or an agent: read for its profile, and written out as files."""
