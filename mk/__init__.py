"""The build's scripts."""
