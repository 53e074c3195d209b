"""What there is to say of a chess move, and the English for it."""
