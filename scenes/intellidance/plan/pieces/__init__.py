"""Stagings that several acts share."""
