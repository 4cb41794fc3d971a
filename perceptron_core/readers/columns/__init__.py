"""What the columns are for: the class, the features, or neither."""
