"""Trading cards: each service's records in, clean rules text out."""
