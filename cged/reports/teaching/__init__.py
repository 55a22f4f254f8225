"""What to teach next: the weak points of a class or a student, and exercises on them."""
