"""From matches and their study to what the templates print."""
