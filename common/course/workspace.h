// A student's own folder of exercises. Nothing here ever overwrites what they wrote.
//
//     DIR/.parlab/progress.json    DIR/LESSON/EXERCISE.c or .cl, and .md    DIR/saved/
#ifndef PARLAB_COURSE_WORKSPACE_H
#define PARLAB_COURSE_WORKSPACE_H

#include "course/exercise.h"

// The folder whose presence makes its parent a workspace.
// A link to the course that it was made with, if that was not parlab's alone.
#define PL_WORKSPACE_COURSE PL_WORKSPACE_MARK "/course"

typedef struct {
    char folder[PL_PATH_BYTES]; // Absolute.
} pl_workspace;

// The workspace that holds the current folder.
pl_status pl_workspace_find(pl_workspace *workspace, pl_error *error);

// Creates a workspace, or adds what an existing one lacks. `added` gets the new files' names.
pl_status pl_workspace_init(const char *folder, const pl_course *course, pl_workspace *workspace,
                            pl_strings *added, pl_error *error);

// Adds the exercises of which it has neither the code nor the task, as after an update, and counts
// them.
pl_status pl_workspace_add_new(const pl_workspace *workspace, const pl_course *course,
                               int32_t *count, pl_error *error);

// The student's file for an exercise, relative to the current folder if it lies under that.
void pl_workspace_file(const pl_workspace *workspace, const pl_exercise *exercise,
                       char path[PL_PATH_BYTES]);

// Puts the starter back. A changed file is first copied to a new name, which `copy` then holds;
// otherwise `copy` is empty.
pl_status pl_workspace_reset(const pl_workspace *workspace, const pl_exercise *exercise,
                             char copy[PL_PATH_BYTES], pl_error *error);

// A hash of a file's contents; 0 when it cannot be read.
uint64_t pl_file_hash(const char *path);

#endif
