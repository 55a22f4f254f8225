"""From a network's scores to the spans that may be mistakes."""
