"""Changes to a knowledge base that keep its files as their owner wrote them."""
