"""Key poses, and the curves through them."""
