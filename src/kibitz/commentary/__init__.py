"""What comments say: their sentences and categories."""
