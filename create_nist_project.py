#!/usr/bin/env python3
"""Writes the tree of a NIST submission; --help says how."""

from submission import command, nist

if __name__ == "__main__":
    command.run(nist.main)
