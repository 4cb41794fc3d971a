"""Is a planned film true? Everything here reads the raw trace, and never `intellidance.explain`."""
