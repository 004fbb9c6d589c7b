"""What runs unasked: the sweeper, the house bots and the journal."""
