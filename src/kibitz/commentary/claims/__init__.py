"""The claim checker. It reads prose, and never the facts that a commentator worked from."""
