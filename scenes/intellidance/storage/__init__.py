"""Files that outlast a run: the cache, and the output folder."""
