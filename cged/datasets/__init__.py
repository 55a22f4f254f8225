"""The known corpora: fetching, overlap, and aligning corrections."""
