"""What the Snakefile needs: settings, layout and the job runner."""
