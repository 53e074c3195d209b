"""From the moves that a comment names to the positions where they are played."""
