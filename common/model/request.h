// From options to a problem.
#ifndef PARLAB_MODEL_REQUEST_H
#define PARLAB_MODEL_REQUEST_H

#include <parlab/lesson.h>

// Sorts words into options and the rest. `tables` is a NULL-terminated list of option lists. Both
// "--name value" and "--name=value" work. The request points into `words` and `tables`.
pl_status pl_request_parse(const pl_option *const *tables, char *const *words, int32_t word_count,
                           pl_request *request, pl_strings *rest, pl_error *error);

// How many times an option was given.
int32_t pl_request_count(const pl_request *request, const char *name);

// The value of a whole-number option in [low, high]. Leaves `value` alone when it was not given.
pl_status pl_request_integer(const pl_request *request, const char *name, int64_t low, int64_t high,
                             int64_t *value, pl_error *error);

// Builds a problem. Release it with pl_problem_free(); after a failure there is nothing to release.
pl_status pl_problem_make(const pl_problem_type *type, const pl_request *request,
                          pl_problem *problem, pl_error *error);

// The same from a case such as "--size 3x5x7".
pl_status pl_problem_make_case(const pl_problem_type *type, const char *options, uint64_t seed,
                               pl_problem *problem, pl_error *error);

void pl_problem_free(const pl_problem_type *type, pl_problem *problem);

bool pl_has_sparse_array(const pl_problem *problem);

// The `offsets` of a problem that is on a graph, with its `targets`; or NULL.
const pl_array *pl_graph_offsets(const pl_problem *problem);

#endif
