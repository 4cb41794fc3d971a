"""Getting across the floor: strides, and the dances that travel on them."""
