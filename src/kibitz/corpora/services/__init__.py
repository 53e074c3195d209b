"""One client a live service. Each yields the names of the files that it leaves."""
