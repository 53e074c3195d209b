"""What there is to say of a shogi move, and the Japanese and English for it."""
