#!/usr/bin/env python3
"""Writes the tree of a SUPERCOP submission; --help says how."""

from submission import command, supercop

if __name__ == "__main__":
    command.run(supercop.main)
