"""A short film of two settings side by side, on the same data."""
