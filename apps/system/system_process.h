/* What only the command asks of the system. process_posix.c and process_windows.c implement it. On Windows
 * the latter also has the entry point, which calls main with arguments in UTF-8. */
#ifndef SYSTEM_PROCESS_H
#define SYSTEM_PROCESS_H

#include <stdint.h>

/* Comes first in main. After it the process leaves no core dump, which would hold the secret key. */
void sys_start(void);

/* A hint that about so many bytes will soon be allocated and filled. */
void sys_expect_allocations(uint64_t len);

/* Between a call with 1 and one with 0, nothing that can wait interrupts the process. */
void sys_hold_signals(int hold);

/* NULL if it is not set. The value lasts until the next call. */
const char *sys_variable(const char *name);

long sys_processors(void);

int sys_is_terminal(int fd);

/* Whether there is a terminal to ask on, wherever standard input leads. */
int sys_has_terminal(void);

/* In columns, or 0 if that is unknown. */
int sys_terminal_width(int fd);

/* Windows cannot tell, so there a wrong descriptor shows only when writing fails. */
int sys_is_read_only(int fd);

/* The rest return an errno, or 0. */

int sys_may_write_in(const char *folder);

/* Gives EWOULDBLOCK at once if another process has the lock. It lasts at least as long as the descriptor. */
int sys_lock_folder(int fd);

/* Hands each name to take, "." and ".." included, until that returns an errno. */
int sys_list_folder(const char *path, int (*take)(void *taker, const char *name), void *taker);

#endif
