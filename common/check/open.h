// The first step of a check.
#ifndef PARLAB_CHECK_OPEN_H
#define PARLAB_CHECK_OPEN_H

#include "check/state.h"

// Reads and compiles the code, or finds the variant. A build error becomes a finding, and a
// machine that cannot build it is noted as missing.
pl_status pl_check_open(pl_check_state *check, pl_error *error);

// The same for code that is to be run once, in the form that was asked for. It learns the backend
// too. If the findings say why the code cannot run, it fails with no message.
pl_status pl_check_open_alone(pl_check_state *check, pl_error *error);

#endif
