"""What runs on an agent author's side. Nothing here imports Django."""
