#include "check/c/probe_run.h"

#include "base/clock.h"
#include "base/paths.h"
#include "check/build.h"
#include "check/c/report.h"
#include "check/c/transcript.h"
#include "check/symptom.h"
#include "model/request.h"

#include <math.h>
#include <string.h>

// A case here takes milliseconds. The memory probe stops a step by itself, to say where it was, and
// then needs time to write its report.
static const double step_seconds = 3.0;
static const double report_seconds = 3.0;
static const double cheap_seconds = 0.4;

// One run of a probe.
typedef struct {
    pl_tools *tools;
    pl_check_state *check;
    pl_probe_plan plan; // With its defaults filled in.
    pl_probe_result *result;
    char probe[PL_PATH_BYTES];
    const pl_variant_ref *module;
    pl_strings environment;
} run;

int32_t pl_probe_threads(const pl_check_state *check) {
    return (int32_t)pl_max(check->request->worker.threads, PL_DETECTOR_THREADS);
}

// clang may only be too old for a directive. If the usual compiler ignores it too, it is misspelt.
static bool is_misspelt(const pl_findings *findings, const pl_finding *rejected) {
    const pl_short_text warning = pl_short_text_of(":%d: ignoring ", rejected->line);
    bool ignored = false;
    for (int32_t i = 0; i < findings->notes.count; i++) {
        ignored = ignored || strstr(findings->notes.items[i], warning.text) != NULL;
    }
    return ignored && strstr(rejected->message, "expected an OpenMP directive") != NULL;
}

static bool prepare(run *r) {
    pl_text log = {0};
    pl_error error = {0};
    pl_strings *missing = &r->check->findings->missing;
    pl_status status = pl_tools_probe(r->tools, r->plan.tool, r->probe, &log, &error);
    if (status == PL_OK) {
        status = pl_tools_module(r->tools, r->plan.tool, r->check, &r->module, &log, &error);
    }
    if (status == PL_FAILED && !r->plan.optional) {
        pl_finding rejected = pl_build_finding(r->check, pl_text_string(&log), error.message);
        if (is_misspelt(r->check->findings, &rejected)) {
            pl_format(rejected.advice, sizeof rejected.advice,
                      "Check the spelling of the word after `omp`. gcc ignores such a line.");
            pl_findings_add(r->check->findings, &rejected);
        } else {
            pl_strings_add(missing, "the detectors need clang, which rejects %s:%d: %s",
                           rejected.file, rejected.line,
                           rejected.line > 0 ? rejected.message
                                             : pl_telling_line(pl_text_string(&log)).text);
        }
    } else if (status != PL_OK && !r->plan.optional) {
        pl_strings_add(missing, "%s could not run: %s. `parlab doctor detectors` gives the cure",
                       pl_tool_recipe_of(r->plan.tool)->title, error.message);
    }
    pl_check_log(r->check, "clang", &log);
    pl_text_free(&log);
    return status == PL_OK;
}

// Gives whether the probe has reported a fault.
static bool diagnose(run *r, const char *output, const pl_problem *problem, const char *options) {
    static const pl_c_diagnosis diagnoses[] = {pl_c_diagnose_race, pl_c_diagnose_unset_variable,
                                               pl_c_diagnose_hang, pl_c_diagnose_memory,
                                               pl_c_diagnose_uninitialised};
    const char *step = pl_after_last(output, PL_PROBE_ARRAYS);
    const pl_problem none = {0};
    const pl_c_report report = {r->check, problem != NULL ? problem : &none,
                                step != NULL ? step - strlen(PL_PROBE_ARRAYS) : output,
                                &r->tools->sites, &r->plan.steering};
    int64_t doubles[2];
    if (pl_numbers_after(output, PL_PROBE_DOUBLES, doubles, 2) != NULL && doubles[1] >= 0 &&
        doubles[1] < report.problem->array_count) {
        r->tools->doubles.site = (pl_c_site)doubles[0];
        memcpy(r->tools->doubles.array, report.problem->arrays[doubles[1]].name, PL_NAME_BYTES);
    }
    pl_probe_result *result = r->result;
    for (int32_t i = 0; i < PL_COUNT(diagnoses) && !result->found; i++) {
        result->found = diagnoses[i](&report, &result->finding);
    }
    pl_format(result->finding.options, sizeof result->finding.options, "%s",
              options != NULL ? options : "");
    if (r->plan.cases == NULL) {
        pl_finding unset;
        pl_c_add_races(&report, r->check->findings);
        if (pl_c_diagnose_unset_variable(&report, &unset)) {
            pl_findings_add(r->check->findings, &unset);
        }
    }
    return result->found;
}

static void describe_trouble(run *r, const char *output, const char *otherwise) {
    const pl_short_text words = pl_probe_trouble(output);
    const char *symbol =
        pl_after(words.text[0] != '\0' ? words.text : otherwise, "undefined symbol: ");
    if (symbol != NULL) {
        pl_format(r->result->trouble, sizeof r->result->trouble, "it does not provide %s", symbol);
    } else if (pl_after(output, PL_PROBE_ENOUGH) == NULL) {
        pl_format(r->result->trouble, sizeof r->result->trouble, "%s",
                  words.text[0] != '\0' ? words.text : otherwise);
    }
}

static pl_outcome start_worker(run *r, pl_worker *worker) {
    pl_worker_options options = pl_check_worker_options(r->check);
    if (r->module->backend == PL_OPENCL) {
        pl_strings_add(&r->environment, "PARLAB_KERNEL_DIR=%s/kernels", pl_source_folder());
    } else {
        options.timeout = r->plan.seconds + (r->plan.tool == PL_TOOL_MEMORY ? report_seconds : 0.0);
        options.patient = true;
        options.threads = r->plan.steering.alone ? 1 : (int32_t)r->plan.steering.threads;
    }
    options.prefix = &r->tools->prefix;
    options.program = r->probe;
    options.environment = &r->environment;
    const pl_outcome outcome = pl_worker_start(worker, r->module, &options);
    pl_transcript_keep(&worker->process);
    return outcome;
}

static void measure(const pl_problem *problem, pl_probe_result *result) {
    result->size = problem->work;
    for (int32_t i = problem->array_count - 1; i >= 0; i--) {
        const pl_array *array = &problem->arrays[i];
        result->size += (double)array->count;
        result->outputs = array->role != PL_INPUT ? array->count : result->outputs;
    }
}

// Only a wrong output counts without a report. Whatever else is the code's own doing will show in
// the real run too, so here it may be the detector's.
static void explain(run *r, const pl_worker *worker, const pl_problem *problem, const char *options,
                    bool may_be_slow) {
    pl_probe_result *result = r->result;
    const char *output = pl_text_string(&worker->process.output);
    const bool late =
        worker->outcome == PL_OUTCOME_TIMEOUT || pl_after(output, PL_PROBE_SPINNING) != NULL;
    if (late && may_be_slow && r->plan.tool != PL_TOOL_RACE) {
        result->too_slow = true;
    } else if (diagnose(r, output, problem, options)) {
        return;
    } else if (worker->outcome != PL_OUTCOME_WRONG && worker->outcome != PL_OUTCOME_OVERRUN) {
        result->too_slow = late;
        describe_trouble(r, output, late && may_be_slow ? "" : worker->message);
    } else if (result->symptom.outcome == PL_OUTCOME_PASS) {
        pl_symptom_describe(r->check, worker, problem, options, &result->symptom);
    }
}

// Gives false when the worker can take no other case.
static bool run_case(run *r, pl_worker *worker, int32_t index) {
    const char *options = r->plan.cases->items[index];
    pl_problem problem;
    if (!pl_check_problem(r->check, options, &problem)) {
        return true;
    }
    const pl_outcome outcome = pl_check_run(r->check, worker, &problem);
    const bool ended = outcome == PL_OUTCOME_PASS || outcome == PL_OUTCOME_WRONG;
    r->result->cases_run += ended ? 1 : 0;
    measure(&problem, r->result);
    if (outcome != PL_OUTCOME_SKIP && outcome != PL_OUTCOME_PASS) {
        explain(r, worker, &problem, options, r->plan.may_be_slow || index >= r->plan.essential);
    }
    pl_problem_free(r->check->request->problem_type, &problem);
    return !r->result->found && (ended || outcome == PL_OUTCOME_SKIP);
}

static void run_cases(run *r) {
    pl_worker worker;
    bool alive = start_worker(r, &worker) == PL_OUTCOME_PASS;
    if (!alive && !diagnose(r, pl_text_string(&worker.process.output), NULL, NULL)) {
        describe_trouble(r, pl_text_string(&worker.process.output), worker.message);
    }
    for (int32_t i = 0; i < r->plan.cases->count && alive; i++) {
        if (!r->check->request->thorough && i >= r->plan.essential &&
            pl_process_cpu_seconds(&worker.process) > cheap_seconds) {
            break;
        }
        alive = run_case(r, &worker, i);
    }
    if (alive && r->result->cases_run == 0) {
        pl_format(r->result->trouble, sizeof r->result->trouble, "it ran no case: %s",
                  worker.message);
    }
    pl_process_kill(&worker.process);
    pl_transcript_read(r->tools, r->check, &r->plan, pl_text_string(&worker.process.output),
                       r->result);
    pl_worker_free(&worker);
}

static void explain_program(run *r, const pl_process *process, pl_wait end) {
    const char *output = pl_text_string(&process->output);
    const bool found = diagnose(r, output, NULL, NULL);
    char words[512];
    r->result->too_slow = end != PL_WAIT_ENDED;
    if (process->signal != 0) {
        pl_format(words, sizeof words, "the program was killed by signal %d (%s)", process->signal,
                  strsignal(process->signal));
    } else {
        const pl_short_text last = pl_transcript_last_line(output);
        pl_format(words, sizeof words,
                  "the program exited with status %d, so it may not have done its work%s%s",
                  process->exit_code, last.text[0] != '\0' ? ". It last printed: " : "", last.text);
    }
    const bool void_main =
        r->check->main_is_void && process->signal == 0 && pl_probe_trouble(output).text[0] == '\0';
    if (end == PL_WAIT_ENDED && (process->exit_code == 0 || void_main)) {
        r->result->cases_run = 1;
    } else if (end == PL_WAIT_ENDED && !found) {
        describe_trouble(r, output, words);
    }
}

static void run_program(run *r) {
    const pl_program *program = r->check->request->program;
    pl_strings command = {0};
    pl_strings_add_all(&command, &r->tools->prefix);
    const char *const words[] = {r->probe, PL_PROBE_CALL, r->module->module, "main", "./a.out"};
    for (int32_t i = 0; i < PL_COUNT(words); i++) {
        pl_strings_add(&command, "%s", words[i]);
    }
    pl_strings_add_all(&command, &program->arguments);
    pl_process process;
    pl_error error = {0};
    const pl_command_line line = {
        .arguments = &command, .environment = &r->environment, .input = program->input};
    if (pl_process_start(&line, &process, &error) == PL_OK) {
        pl_transcript_keep(&process);
        process.cpu_allowance = r->plan.seconds;
        explain_program(r, &process, pl_process_wait(&process, -1, pl_now() + r->plan.seconds));
        pl_transcript_read(r->tools, r->check, &r->plan, pl_text_string(&process.output),
                           r->result);
    } else {
        describe_trouble(r, "", error.message);
    }
    pl_process_free(&process);
    pl_strings_free(&command);
}

static bool begin(run *r) {
    if (!prepare(r)) {
        return false;
    }
    const pl_worker_options *given = &r->check->request->worker;
    pl_steering *steering = &r->plan.steering;
    r->plan.seconds = r->plan.seconds > 0.0 ? r->plan.seconds : step_seconds;
    r->plan.seconds = given->timeout > 0.0 ? given->timeout : r->plan.seconds;
    steering->threads = steering->threads > 0 ? steering->threads : pl_probe_threads(r->check);
    steering->seconds = r->module->backend == PL_OPENCL ? 0 : (int64_t)ceil(r->plan.seconds);
    pl_strings_add_all(&r->environment, given->environment);
    pl_tools_environment(steering, &r->environment);
    if (r->plan.setting != NULL) {
        pl_strings_add(&r->environment, "%s", r->plan.setting);
    }
    return true;
}

void pl_probe_run(pl_tools *tools, pl_check_state *check, const pl_probe_plan *plan,
                  pl_probe_result *result) {
    *result = (pl_probe_result){0};
    run r = {.tools = tools, .check = check, .plan = *plan, .result = result};
    if (begin(&r)) {
        (plan->cases != NULL ? run_cases : run_program)(&r);
    }
    pl_strings_free(&r.environment);
}

bool pl_probe_run_problem(pl_tools *tools, pl_check_state *check, const pl_probe_plan *plan,
                          const pl_problem *problem, pl_worker *worker) {
    run r = {.tools = tools, .check = check, .plan = *plan};
    const bool begun = begin(&r);
    if (begun && start_worker(&r, worker) == PL_OUTCOME_PASS) {
        pl_check_run(check, worker, problem);
    }
    pl_process_kill(&worker->process);
    pl_strings_free(&r.environment);
    return begun;
}

void pl_probe_run_case(pl_tools *tools, pl_check_state *check, pl_probe_plan plan,
                       const char *options, pl_probe_result *result) {
    pl_strings cases = {0};
    pl_strings_add(&cases, "%s", options);
    plan.cases = &cases;
    plan.essential = 1;
    plan.may_be_slow = plan.optional = true;
    pl_probe_run(tools, check, &plan, result);
    pl_strings_free(&cases);
}

void pl_probe_note_trouble(const pl_check_state *check, pl_tool tool,
                           const pl_probe_result *result) {
    if (pl_starts_with(result->trouble, "the program exited")) {
        pl_strings_add(&check->findings->missing, "%s", result->trouble);
    } else if (result->trouble[0] != '\0') {
        pl_strings_add(&check->findings->missing, "%s did not finish: %s",
                       pl_tool_recipe_of(tool)->title, result->trouble);
    }
}
