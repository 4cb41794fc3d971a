"""Choosing a kernel from the training examples alone."""
