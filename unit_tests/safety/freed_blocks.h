/* Linked into a program, freed_blocks.c copies every block that it or OpenSSL frees to the file
 * $FREED_BLOCKS. */
#ifndef PQOV_FREED_BLOCKS_H
#define PQOV_FREED_BLOCKS_H

/* Counts OpenSSL's allocations down, and the one that meets 0 fails. */
extern long allocations_until_failure;

#endif
