"""Checks the output of `kibitz annotate --format json`, and imports nothing from Kibitz."""
