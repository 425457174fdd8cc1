"""What the book forbids or restricts, and what it says may be done."""
