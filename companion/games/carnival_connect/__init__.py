"""Carnival Connect: neighbours build carnivals together, and each scores their own rides in them."""
