// Judges what a whole program prints.
#ifndef PARLAB_CHECK_PROGRAM_RUNS_H
#define PARLAB_CHECK_PROGRAM_RUNS_H

#include "check/state.h"

// Runs the built program as each of the request's `runs` says, up to the first that goes wrong.
void pl_program_judge_runs(pl_check_state *check, const char *path);

#endif
