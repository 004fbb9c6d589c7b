"""Two-seat Lantern Auction, solved. `docs/solution.md` has the method and its precision.

Inside the package a position is worth from −1, a sure loss, to 1, a sure win, so that the other
seat's worth is its negative. `answers` turns that into results from 0 to 1.
"""
