"""python -m pqov is the pqov command."""

import os
import signal
import sys

from . import _native

if __name__ == "__main__":
    # Python's handler would wait for the command to return, and Python ignores SIGPIPE.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(_native.command(b"pqov", *map(os.fsencode, sys.argv[1:])))
