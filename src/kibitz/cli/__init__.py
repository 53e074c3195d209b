"""The `kibitz` command: argument parsing only."""
