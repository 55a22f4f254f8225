"""How long users wait: in the page, in an editor, and at the command line."""
