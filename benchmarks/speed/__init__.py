"""This server beside the same game on boardgame.io. Linux only, since it reads /proc."""
