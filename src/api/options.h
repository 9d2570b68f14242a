/* The checks on a caller's options that need no shader. */
#ifndef DXILC_API_OPTIONS_H
#define DXILC_API_OPTIONS_H

#include "base/job.h"
#include "dxilc/dxilc.h"

/* Whether the struct has the library's layout and a usable allocator, so that a call may run with it at all. */
bool options_are_readable(const dxilc_options *options);

/* Fails the job with JOB_BAD_OPTIONS, naming the field at fault. */
void options_check(Job *job, const dxilc_options *options);

#endif
