"""Downloads and service clients: raw files in, tables out."""
