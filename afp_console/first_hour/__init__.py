"""Pages that take an owner from an export to a live bot."""
