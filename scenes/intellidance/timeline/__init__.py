"""The film as plain data: all that drawing, sound and the teaching kit know of the direction."""
