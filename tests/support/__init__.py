"""What the film's tests share: generated data, planned films, and ways to read them."""
