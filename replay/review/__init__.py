"""What a match has to teach: its chances, the grade of each bid, and a player's habits."""
