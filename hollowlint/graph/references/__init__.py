"""What pointers and links point at."""
