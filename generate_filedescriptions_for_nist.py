#!/usr/bin/env python3
"""Says what each file of a NIST submission is; --help says how."""

from submission import command, listing

if __name__ == "__main__":
    command.run(listing.main)
