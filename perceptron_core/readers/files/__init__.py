"""From paths to text, and from several files to one table."""
