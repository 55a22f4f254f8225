"""The catalogue of grammar points: making, finding, recognising and explaining mistakes."""
