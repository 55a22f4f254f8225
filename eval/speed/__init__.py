"""The speed and memory of diagnosis, against baselines."""
