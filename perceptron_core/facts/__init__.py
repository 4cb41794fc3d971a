"""What a film needs to know of a finished run, worked out with its kernel."""
