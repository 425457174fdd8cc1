"""Every file format to one Document."""
