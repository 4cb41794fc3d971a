"""The record of a run: its events, and how they are written, read and looked up."""
