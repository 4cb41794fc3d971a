"""Rows of cells: finding them in a grid, their header, their numbers and their names."""
