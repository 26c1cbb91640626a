"""Pages that search, read and edit the knowledge base."""
