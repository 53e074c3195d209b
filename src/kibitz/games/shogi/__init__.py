"""Shogi: rules, notation, KIF, KI2 and CSA."""
