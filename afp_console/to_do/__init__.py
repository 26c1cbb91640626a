"""What the page “What to fix next” lists, and what has been dealt with."""
