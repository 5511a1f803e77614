// A challenge's medals: speeds to reach, each as a ratio to a rung that is timed in turns with the
// answer. They are for the student alone, and no verdict or mark depends on them.
#ifndef PARLAB_COURSE_MEDALS_H
#define PARLAB_COURSE_MEDALS_H

#include "course/exercise.h"
#include "run/result.h"

typedef enum { PL_NO_MEDAL, PL_BRONZE, PL_SILVER, PL_GOLD } pl_medal;

// "gold", or "" for none.
const char *pl_medal_name(pl_medal medal);
pl_medal pl_medal_named(const char *name);

typedef struct {
    const char *rung;
    double ratio;    // The rung's time over the answer's.
    const char *tip; // What it takes; may be empty.
} pl_medal_terms;

pl_medal_terms pl_medal_terms_of(const pl_exercise *exercise, pl_medal medal);

// Appends a sentence for each fault in an exercise's "medals".
void pl_medals_validate(const json_t *medals, pl_strings *faults);

typedef struct {
    pl_medal medal;
    // Other programs were busy, or the samples lie far apart. A ratio must then hold for the
    // quickest samples too, which noise touches least, so that a rung's bad luck earns nothing.
    bool noisy;
    double ratios[PL_GOLD]; // To each medal's rung, from bronze on; 0 if either did not pass.
    double seconds;         // The answer's, likewise.
} pl_award;

// `rungs` has the result of each medal's rung, from bronze on.
pl_award pl_award_of(const pl_exercise *exercise, const pl_result *own,
                     const pl_result *const rungs[PL_GOLD]);

#endif
