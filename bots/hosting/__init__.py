"""Running an author's source on a server, in an interpreter that can reach nothing."""
