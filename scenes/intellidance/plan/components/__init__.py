"""Things that acts put up. Each measures itself, and is placed by its relation to others."""
