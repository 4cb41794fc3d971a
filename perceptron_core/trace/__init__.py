"""The record of a run: its events, how they are written and read, and the facts it keeps."""
