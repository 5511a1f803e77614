// Numbers named vertices in their order of first appearance.
#ifndef PARLAB_DATA_NAMES_H
#define PARLAB_DATA_NAMES_H

#include "base/grow.h"
#include "data/input/field.h"
#include "id_table.h"
#include "structures/ids.h"

// Start from {0}, and end with pl_names_finish().
typedef struct {
    pl_id_table table;
    pl_growing text;   // The names, each with its NUL.
    pl_growing starts; // Of each vertex's name in the text, as int64_t.
    int32_t twins[2];  // Two names that differ only in letter case; equal when there are none.
} pl_names;

// A name where it stands in the file.
typedef struct {
    pl_field field;
    uint64_t hash;
    int32_t vertex; // -1 while it is not known.
} pl_mention;

// Sets the hash and the vertex of each mention. It changes nothing else, so threads may share it.
void pl_names_look_up(const pl_names *names, pl_mention *mentions, int64_t count);
// Gives a vertex to each mention that pl_names_look_up() left without one.
pl_status pl_names_add(pl_names *names, pl_mention *mentions, int64_t count, pl_error *error);
// Moves the names to `ids`, and releases the rest.
void pl_names_finish(pl_names *names, struct pl_vertex_ids *ids);

#endif
