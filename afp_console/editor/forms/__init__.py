"""A form for each kind of entry."""
