"""Claims in English about chess."""
