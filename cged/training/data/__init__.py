"""From documents to the batches that a network learns from."""
