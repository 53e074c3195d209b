"""HTML pages, boards and plots."""
