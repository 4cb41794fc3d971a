"""Kernels on sequences of tokens, and on the words of trees."""
