"""The table in a browser: its page, its forms and its socket."""

from matches.released import old_names

__getattr__ = old_names(__name__)
