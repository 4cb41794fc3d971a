"""From a timeline to pixels and clips: drawing, the store, and the processes that do the work."""
