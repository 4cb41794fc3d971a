"""Example cards: a text as written, a drawn tree, or a row in its own units."""
