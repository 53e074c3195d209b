"""Kibitz links the language of games to their rules."""
