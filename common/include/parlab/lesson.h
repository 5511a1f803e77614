/** @file
 *  A type of problem, which is described once for the tests, checker, benchmarks and grader. Most
 *  need only a problem.json (docs/problems.md). This is for those that need C: files as inputs,
 * say, or a judge that accepts any valid answer.
 *
 *  These callbacks run in the parent process, never in a worker. */
#ifndef PARLAB_LESSON_H
#define PARLAB_LESSON_H

#include <parlab/error.h>
#include <parlab/problem.h>
#include <parlab/random.h>
#include <parlab/text.h>

#include <stdbool.h>
#include <stdint.h>

/** How an option may be used. */
typedef enum {
    PL_ONCE,       /**< At most once. */
    PL_REPEATABLE, /**< Any number of times. */
    PL_WRITES, /**< Once, to name a file to write, which must not be an input or a source file. */
} pl_option_use;

/** A command-line option. A list of them ends with `{0}`. */
typedef struct {
    const char *name;  /**< With its dashes: "--size". */
    const char *value; /**< How help shows the value ("N"), or NULL for a flag. */
    const char *help;  /**< One line. */
    pl_option_use use; /**< How often, and for what. */
} pl_option;

/** An option as the user gave it. */
typedef struct {
    const char *name;  /**< With its dashes. */
    const char *value; /**< "" for a flag. */
} pl_setting;

/** The most options on one command line. */
#define PL_MAX_SETTINGS 64

/** The options that describe a problem, in the order given. */
typedef struct {
    pl_setting settings[PL_MAX_SETTINGS]; /**< May hold options that are not the lesson's. */
    int32_t count;                        /**< Settings in use. */
    uint64_t seed;                        /**< Seeds every generated input. */
} pl_request;

/** The value of an option ("" for a flag), or NULL when it was not given. */
const char *pl_request_value(const pl_request *request, const char *name);

/** The most facts in a verdict's summary. */
#define PL_MAX_FACTS 4

/** What the judge made of an output. It arrives as zeros, but for `error`, which is NaN. */
typedef struct {
    bool pass;                     /**< The output is right. */
    char message[512];             /**< If not, the first thing wrong with it. */
    char method[160];              /**< How it was judged: "every cell against double". */
    double error;                  /**< Relative error against double, where that means anything. */
    int32_t fact_count;            /**< Facts in use. */
    pl_size summary[PL_MAX_FACTS]; /**< Facts read from the output, such as "reached". */
} pl_verdict;

/** Which cases are wanted. A case is a string of the lesson's options, so it replays as typed. */
typedef enum {
    /** Small to large: 1, primes, non-square, and either side of each tile. */
    PL_CASES_LADDER,
    /** A dozen small cases drawn from the given random stream. */
    PL_CASES_RANDOM,
    /** Three to five tiny ragged cases that fit the contracts, for detectors that are thousands of
     *  times slower than a CPU. Small to large; the last spans several work-groups. */
    PL_CASES_DETECTOR,
    /** One case that fits the contracts and fills whole tiles, on which costs are counted. */
    PL_CASES_COST,
    /** For a profile of C: one case of a few million accesses, on arrays that overflow a level-1
     *  cache. Optional: the default is that for costs. */
    PL_CASES_HOST_PROFILE,
    /** For a profile of a kernel: a case of whole tiles, with up to 300,000 terms; and perhaps a
     *  larger one, for a kernel that covers the first with one group. Optional likewise. */
    PL_CASES_KERNEL_PROFILE,
    /** One case of a few hundred elements, for a picture. Optional likewise. */
    PL_CASES_PICTURE,
} pl_case_set;

/** Where the value of a plain function's or kernel's parameter comes from. */
typedef enum {
    PL_PASS_INT,     /**< The problem's size of that name, as `int`. */
    PL_PASS_LONG,    /**< The same, as `int64_t` (`long` in a kernel). */
    PL_PASS_INPUT,   /**< The problem's array of that name, as a pointer to const. */
    PL_PASS_OUTPUT,  /**< The problem's array of that name, as a writable pointer. */
    PL_PASS_STEP,    /**< Kernels only: an `int` that counts the launches from 0. */
    PL_PASS_CHANGED, /**< Kernels only: a flag cleared before each launch; 0 after one ends them. */
} pl_passing;

/** A parameter of a plain function or kernel. A list of them ends with `{0}`. */
typedef struct {
    const char *name;   /**< Also the name of the size or array. */
    pl_passing passing; /**< Where its value comes from. */
    pl_type type;       /**< Element type, for arrays. */
} pl_parameter;

/** The plain function or kernel that `--file` expects. */
typedef struct {
    const char *name;               /**< "matmul", "bfs_step". */
    const pl_parameter *parameters; /**< In order. */
    const char *example_launch;     /**< Kernels only, shown when it is missing: "global=n,m". */
} pl_contract;

/** Where a lesson covers a kind of finding. A list of them ends with `{0}`. */
typedef struct {
    const char *kind; /**< As `parlab check` names it: "race". */
    const char *page; /**< From the top of the course: "lessons/01-matmul/README.md#pitfalls". */
} pl_reading;

/** A family of problems that `parlab bench` sweeps from small to large. A list ends with `{0}`. */
typedef struct {
    const char *name; /**< For `--family`, and in charts: "square". */
    /** Appends the problem options for one of the sizes: "--size 64". */
    void (*options)(int64_t size, pl_text *options);
    const char *sizes;  /**< The default for `--sizes`: "16,64,256". */
    int64_t focus;      /**< The one among them at which the whole ladder is timed. */
    const char *x_size; /**< The problem's named size that goes on the x axis: "n". */
    const char *x_axis; /**< That axis's label. */
} pl_family;

/** A series that belongs to the problem, whichever variant solves it, and is worth a chart. */
typedef struct {
    const char *title;    /**< "Frontier size per level". */
    const char *step;     /**< What the series runs over: "level". */
    const char *quantity; /**< What it counts: "vertices". */
    /** The number of steps. */
    int64_t (*length)(const pl_problem *problem);
    /** Adds each step's count to `counts`, which arrives as zeros. */
    void (*count)(const pl_problem *problem, int64_t *counts);
} pl_profile;

/** Code that explains wrong outputs, for the problem.json of any exercise of its lesson that names
 *  it. A list of them ends with `{0}`. */
typedef struct {
    const char *name; /**< As in the file's "diagnosis". */
    /** As a type's `explain`. What it leaves empty is filled in the usual way. */
    void (*explain)(const pl_problem *problem, pl_text *pattern, pl_text *map);
} pl_diagnosis;

/** A type of problem. Register it with PL_LESSON() or PL_PROBLEM(). */
typedef struct pl_problem_type {
    const char *name;         /**< On the command line: "matmul". */
    const char *title;        /**< "Matrix multiplication". */
    int32_t number;           /**< Its lesson's place in the course. */
    const char *folder;       /**< Its lesson's, set when it is registered: "lessons/01-matmul". */
    const char *used_folder;  /**< Likewise that of the lesson which it USES, or NULL. */
    const pl_option *options; /**< The problem options. */
    const char *rate_unit;    /**< "GFLOP/s". */
    double rate_scale;        /**< Work per second in one `rate_unit`: 1e9. */
    bool shows_error;         /**< The table shows each variant's error and repeatability. */

    /** Builds the problem and its reference. With no options it builds the default problem. */
    pl_status (*make)(const pl_request *request, pl_problem *problem, pl_error *error);
    /** Judges the outputs now in the problem's arrays. They may hold anything at all. */
    void (*judge)(const pl_problem *problem, pl_verdict *verdict);
    /** After a failed verdict: names the pattern of the fault in a sentence or two, and draws a
     *  small map of it. Optional. */
    void (*explain)(const pl_problem *problem, pl_text *pattern, pl_text *map);
    /** Writes the outputs for `--out`. Optional: the default writes the first output as .npy. */
    pl_status (*save)(const pl_problem *problem, const char *path, pl_error *error);
    /** Releases `problem->reference`, also after a failed `make`. Optional: the default is free().
     */
    void (*release)(void *reference);

    /** Appends the cases of one set. */
    void (*cases)(pl_case_set set, pl_random *random, pl_strings *cases);
    /** Appends cases that are a step smaller than this problem, boldest first. Optional. */
    void (*shrink)(const pl_problem *problem, pl_strings *cases);

    pl_contract function; /**< What a plain .c file defines. */
    pl_contract kernel;   /**< What a plain .cl file defines. */
    /** Why a plain file cannot solve this problem, or NULL when it can. Optional. */
    const char *(*beyond_contract)(const pl_problem *problem);
    /** Fills the outputs as a plain file expects to find them (bfs: -1, and the source). Optional:
     *  without it they arrive poisoned. */
    void (*preset)(const pl_problem *problem);
    /** A case that fits the contracts and has offsets beyond 32 bits, but costs next to nothing
     *  because its input is sparse. For the host and plain kernels. Optional. */
    const char *huge_case;
    /** Where `parlab check` sends the reader. Optional: the default is docs/checking.md. */
    const pl_reading *readings;
    /** What `parlab bench` sweeps. Optional: without them it times the default problem. */
    const pl_family *families;
    /** The fewest bytes that any variant must read and write, which places a lesson that counts
     *  flops on the roofline. Optional. */
    double (*least_bytes)(const pl_problem *problem);
    /** A series for `parlab report` to chart. Optional. */
    const pl_profile *profile;
    /** The case that `parlab tune` times when it is given none. Optional. */
    const char *tuning_case;
    /** Cases with room for `explain` to see a pattern that the smallest failing case is too small
     *  to show. NULL-terminated. Optional. */
    const char *const *telling_cases;
    /** Cases that fit the contracts and give a loop over any one size thousands of iterations, so
     *  that large blocks, large chunks and `if` clauses still reach several threads. Cheapest
     *  first. NULL-terminated. Optional: the default is the ladder. */
    const char *const *long_cases;
    /** Two cheap cases of one shape, the second with some 16 to 64 times the work. An exercise
     *  fails if its work grows far faster between them than the problem does. Optional. */
    const char *growth_cases[2];
    /** For its exercises' own problems. Optional. */
    const pl_diagnosis *diagnoses;
    /** A sentence on what its rate counts, where the unit leaves doubt. Optional. */
    const char *rate_counts;
    /** The harness's own: the problem.json that this came from, or NULL. */
    struct pl_description *description;
} pl_problem_type;

/** Adds a lesson to the course. PL_LESSON() calls it before main(). */
void pl_lesson_register(const pl_problem_type *type);
/** Makes a problem known by its name. PL_PROBLEM() calls it before main(). */
void pl_problem_register(const pl_problem_type *type);

#ifndef PL_LESSON_FOLDER
/** The lesson's folder, defined by the build. */
#define PL_LESSON_FOLDER ""
#endif
#ifndef PL_LESSON_USES
/** The folder of the lesson that it builds on, defined by the build. */
#define PL_LESSON_USES NULL
#endif

/** What the next two share. */
#define PL_REGISTERED_TYPE(how, ...)                                                               \
    static const pl_problem_type pl_this_type;                                                     \
    __attribute__((constructor)) static void pl_register_this_type(void) { how(&pl_this_type); }   \
    static const pl_problem_type pl_this_type = {                                                  \
        .folder = PL_LESSON_FOLDER, .used_folder = PL_LESSON_USES, __VA_ARGS__}

/** Defines this file's lesson, from designated initialisers of the pl_problem_type that it poses.
 */
#define PL_LESSON(...) PL_REGISTERED_TYPE(pl_lesson_register, __VA_ARGS__)

/** Defines a problem that is no lesson, for an exercise's "problem" to name. */
#define PL_PROBLEM(...) PL_REGISTERED_TYPE(pl_problem_register, __VA_ARGS__)

#endif
