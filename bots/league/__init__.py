"""A round robin for a folder of handed-in bots, with no server and no Django.

`submissions` finds the entrants, `season` plays them, and `standings` and `report` say how it went.
A `referee` runs each pairing, and asks a bot through a `worker`: the bot's own, confined, process.
"""
