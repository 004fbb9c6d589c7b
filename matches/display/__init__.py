"""From a reader's state to the HTML of a table. Nothing here sees a secret."""
