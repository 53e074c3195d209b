"""Commentary generators."""
