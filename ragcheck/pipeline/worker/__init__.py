"""What runs in the user's interpreter: the standard library only, Python 3.9 and later, relative imports."""
