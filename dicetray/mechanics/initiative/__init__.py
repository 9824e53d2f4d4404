"""Initiative: drawing the numbers, and counting down through them."""
