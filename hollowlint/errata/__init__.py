"""Two rule graphs to the changes between them."""
