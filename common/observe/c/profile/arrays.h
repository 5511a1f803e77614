// Which array an address is in. The problem has its arrays, and the code gets one more for each
// place where it declares or allocates memory.
#ifndef PARLAB_OBSERVE_C_PROFILE_ARRAYS_H
#define PARLAB_OBSERVE_C_PROFILE_ARRAYS_H

#include "observe/c/threads/thread.h"

void pl_arrays_add_problem(const pl_problem *problem);

// The place of an address, as in observe/stream.h. The site only speeds up the search.
uint64_t pl_arrays_place(uintptr_t address, pl_c_site site);

#endif
