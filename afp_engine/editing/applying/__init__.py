"""What each operation does to the entries in memory."""
