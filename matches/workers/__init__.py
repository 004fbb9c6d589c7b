"""What runs unasked: the sweeper with its steps and jobs, and the house bots."""
