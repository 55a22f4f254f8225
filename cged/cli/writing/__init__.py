"""What `--out` asks for, whether it may be written, and writing it."""
