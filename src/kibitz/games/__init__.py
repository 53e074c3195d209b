"""Game records, and each game's rules, notation and files."""
