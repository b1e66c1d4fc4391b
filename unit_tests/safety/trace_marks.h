/* A program tells qemu_trace.c where a trace starts and ends by closing these, which are no descriptors. */
#ifndef PQOV_TRACE_MARKS_H
#define PQOV_TRACE_MARKS_H

enum { TRACE_START = -7001, TRACE_END = -7002 };

#endif
