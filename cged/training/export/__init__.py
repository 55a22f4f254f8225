"""From a trained network to a model folder, and back."""
