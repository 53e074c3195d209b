"""Claims in Japanese prose about shogi."""
