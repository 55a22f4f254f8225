"""The English corpora, whose sentences come as rows of tokens."""
