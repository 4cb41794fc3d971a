"""From rows to the examples that a learner sees, split for training and testing."""
