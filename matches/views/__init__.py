"""The table in a browser: its page, its forms and its socket."""
