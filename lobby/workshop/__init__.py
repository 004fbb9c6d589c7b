"""Writing a bot in the browser, testing it, and having the server play it."""
