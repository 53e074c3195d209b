"""UCI and USI engines behind one interface, with a cache on disk."""
