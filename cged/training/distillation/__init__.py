"""Learning from the soft targets of trained models."""
