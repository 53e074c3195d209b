"""Chess: rules, notation and PGN."""
