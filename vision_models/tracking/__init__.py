"""Follows the dice from frame to frame, and tells throws from everything else."""
