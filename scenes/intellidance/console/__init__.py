"""What the terminal says about a run."""
