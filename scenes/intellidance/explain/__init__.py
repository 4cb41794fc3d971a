"""The trace's facts made ready to show, with no pixels and no times."""
