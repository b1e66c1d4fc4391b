"""Writes every file that follows from src/sets.txt and src/backends.txt. `make generate` runs it."""
