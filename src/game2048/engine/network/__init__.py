"""N-tuple networks: their arithmetic and their files."""
