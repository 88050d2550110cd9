"""Packing, keeping and restoring backups."""
