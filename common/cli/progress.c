// parlab progress: which exercises have passed.
#include "cli/student.h"
#include "cli/worker_options.h"
#include "json/file.h"

static json_t *document_of(const pl_student *student) {
    json_t *exercises = json_array();
    for (int32_t i = 0; i < student->course.count; i++) {
        const pl_exercise *exercise = &student->course.items[i];
        const pl_record record = pl_progress_record(student->progress, exercise);
        json_array_append_new(
            exercises,
            json_pack(
                "{s:s, s:s, s:o, s:s, s:I, s:I, s:b, s:s?, s:o}", "name", exercise->name, "lesson",
                exercise->lesson->name, "file",
                json_sprintf("%s/%s%s", exercise->lesson->name, exercise->name,
                             exercise->extension),
                "state", pl_student_state(student, exercise), "checks", (json_int_t)record.checks,
                "hints", (json_int_t)record.hints, "solution_seen", record.solution_seen, "medal",
                record.medal != PL_NO_MEDAL ? pl_medal_name(record.medal) : NULL, "best_ratio",
                record.best_ratio > 0.0 ? json_real(record.best_ratio) : json_null()));
    }
    return json_pack("{s:i, s:i, s:s?, s:o}", "format", 1, "passed",
                     pl_progress_passed(student->progress, &student->course), "current",
                     student->exercise != NULL ? student->exercise->name : NULL, "exercises",
                     exercises);
}

static pl_status show(pl_student *student, const pl_invocation *invocation, pl_error *error) {
    if (!invocation->stdout_taken) {
        pl_student_print_progress(student, NULL);
        putchar('\n');
        pl_student_print_bar(student);
    }
    const char *path = pl_request_value(&invocation->request, "--json");
    json_t *document = path != NULL ? document_of(student) : NULL;
    const pl_status status = path != NULL ? pl_json_write(document, path, error) : PL_OK;
    json_decref(document);
    return status;
}

static pl_status progress_command(const pl_invocation *invocation, pl_error *error) {
    return pl_student_do(invocation, true, show, error);
}

static const pl_option options[] = {PL_OPTION_JSON, {0}};

PL_COMMAND(.name = "progress", .arguments = "", .order = 43,
           .summary = "Show which exercises have passed.", .options = options,
           .run = progress_command);
