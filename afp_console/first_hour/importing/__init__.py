"""From an upload to a knowledge base that the owner can accept. It knows no pages."""
