// What the user's own printf shows, on one case.
#ifndef PARLAB_CHECK_PRINTED_H
#define PARLAB_CHECK_PRINTED_H

#include "check/state.h"

// Fills the findings' `printed`, for the case of the first finding or else a small one.
void pl_check_collect_printed(const pl_check_state *check);

// Loads and runs a problem, and appends what the code prints as it computes.
pl_outcome pl_run_and_listen(pl_worker *worker, const pl_problem *problem, pl_text *printed);

#endif
