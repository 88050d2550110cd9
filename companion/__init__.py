"""Carnival Companion: the games, their log, the running table and the service around it."""
