#include "check/program_runs.h"

#include "base/shell_words.h"

#include <string.h>

enum { RUN_SECONDS = 20, SHOWN_BYTES = 200 };

// Other lines may be there for debugging, and spaces do not count.
static bool has_line(const char *output, const char *wanted) {
    pl_strings words = {0};
    pl_strings lines = {0};
    pl_strings_split(&words, wanted, " ");
    pl_strings_split(&lines, output, "\r\n");
    bool found = false;
    for (int32_t i = 0; i < lines.count && !found; i++) {
        pl_strings seen = {0};
        pl_strings_split(&seen, lines.items[i], " \t");
        found = seen.count == words.count;
        for (int32_t word = 0; word < seen.count && found; word++) {
            found = strcmp(seen.items[word], words.items[word]) == 0;
        }
        pl_strings_free(&seen);
    }
    pl_strings_free(&lines);
    pl_strings_free(&words);
    return found;
}

static void judge(pl_check_state *check, const pl_program_run *run, const pl_process *process,
                  pl_status ended) {
    const char *output = pl_text_string(&process->output);
    if (ended == PL_OK && process->exit_code == 0 && has_line(output, run->prints)) {
        return;
    }
    pl_finding finding =
        pl_check_finding(check, ended != PL_OK            ? PL_FINDING_TIMEOUT
                                : process->exit_code != 0 ? PL_FINDING_CRASH
                                                          : PL_FINDING_WRONG_RESULT);
    const int shown = (int)pl_min((int64_t)strcspn(output, "\n"), SHOWN_BYTES);
    const pl_short_text instead =
        ended != PL_OK            ? pl_short_text_of("it does not end")
        : process->exit_code < 0  ? pl_short_text_of("it dies: %s", strsignal(process->signal))
        : process->exit_code != 0 ? pl_short_text_of("it ends with status %d", process->exit_code)
        : output[0] == '\0'       ? pl_short_text_of("it prints nothing")
                                  : pl_short_text_of("it prints `%.*s`", shown, output);
    pl_format(finding.message, sizeof finding.message,
              "with the arguments `%s` it should print the line `%s`, but %s", run->arguments,
              run->prints, instead.text);
    if (ended == PL_OK && process->exit_code < 0) {
        pl_format(finding.advice, sizeof finding.advice,
                  "If it works on small inputs, look for a large array that is a local variable. "
                  "The stack holds only a few megabytes, so take it from malloc.");
    }
    pl_findings_add(check->findings, &finding);
}

void pl_program_judge_runs(pl_check_state *check, const char *path) {
    const pl_program *program = check->request->program;
    const pl_worker_options *worker = &check->request->worker;
    pl_strings environment = {0};
    pl_strings_split(&environment, "OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive", " ");
    pl_strings_add_all(&environment, worker->environment);
    for (int32_t i = 0; i < program->run_count && check->findings->count == 0; i++) {
        pl_strings command = {0};
        pl_strings_add_all(&command, worker->prefix);
        pl_strings_add(&command, "%s", path);
        pl_strings_split_shell_words(&command, program->runs[i].arguments);
        pl_process process;
        pl_error error = {0};
        const pl_status ended =
            pl_process_run(&(pl_command_line){.arguments = &command, .environment = &environment},
                           worker->timeout > 0.0 ? worker->timeout : RUN_SECONDS, &process, &error);
        judge(check, &program->runs[i], &process, ended);
        pl_process_free(&process);
        pl_strings_free(&command);
    }
    if (program->run_count > 0 && check->findings->count == 0) {
        pl_strings_add(&check->findings->passed, "the right line printed on %d run%s",
                       program->run_count, program->run_count == 1 ? "" : "s");
    }
    pl_strings_free(&environment);
}
