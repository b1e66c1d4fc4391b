"""The code behind the three submission scripts; docs/submissions.md is its manual."""
