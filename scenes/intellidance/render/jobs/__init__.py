"""Clips drawn in parallel, by local processes or a cluster."""
