"""Reading text the same way in training and in diagnosis."""
