#include "check/open.h"

#include "check/build.h"
#include "check/launch_search.h"
#include "check/outputs.h"
#include "check/symptom.h"
#include "problem/catalogue.h"

#include <string.h>

static pl_status find_variant(pl_check_state *check, pl_error *error) {
    const pl_check_request *request = check->request;
    pl_variant_list variants = {0};
    pl_status status =
        pl_variants_select(request->problem_type, request->variant, &variants, error);
    if (status == PL_OK && variants.count != 1) {
        status = PL_FAIL(error, PL_BAD_INPUT, "'%s' names %d variants; give one at a time",
                         request->variant, variants.count);
    }
    if (status == PL_OK) {
        check->variant = variants.items[0];
        const pl_variant *definition = pl_variant_definition(&check->variant);
        if (definition != NULL) {
            // A compiler cache may have put a relative path in front of the lesson's folder.
            const char *from_top = strstr(definition->file, request->problem_type->folder);
            check->source = from_top != NULL ? from_top : definition->file;
        } else {
            status = PL_FAIL(error, PL_BAD_INPUT,
                             "%s is an outside library, which the detectors cannot see into; "
                             "`parlab run` judges its output",
                             check->variant.name);
        }
    }
    pl_variant_list_free(&variants);
    return status;
}

static pl_status open_file(pl_check_state *check, pl_error *error) {
    const pl_check_request *request = check->request;
    if (pl_is_built_plug_in(request->file)) {
        return PL_FAIL(error, PL_BAD_INPUT,
                       "%s is built already, and the detectors need its source; give the .c file",
                       request->file);
    }
    check->source = request->file;
    pl_status status = pl_own_file_open(request->problem_type, request->file, &check->file, error);
    check->variant = check->file.variant;
    pl_text log = {0};
    if (status == PL_OK) {
        const pl_toolchain usual = {.prefix = request->worker.prefix};
        status = pl_own_file_build(&check->file, &usual, &check->variant, &log, error);
        pl_check_log(check, "the compiler", &log);
    }
    if (status == PL_FAILED) {
        pl_finding finding = pl_build_finding(check, pl_text_string(&log), error->message);
        if (check->variant.origin == PL_PLAIN_KERNEL && check->variant.plain.launch.line == 0) {
            pl_check_show_activity(check, "looking for a launch line", 0.3);
            pl_launch_search(check, &finding);
        }
        pl_findings_add(check->findings, &finding);
        *error = (pl_error){0};
        status = PL_OK;
    } else if (status == PL_UNAVAILABLE) {
        pl_strings_add(&check->findings->missing, "it could not be built: %s", error->message);
        *error = (pl_error){0};
        status = PL_OK;
    } else if (status == PL_OK) {
        pl_build_note_warnings(check, pl_text_string(&log));
    }
    pl_text_free(&log);
    return status;
}

pl_status pl_check_open(pl_check_state *check, pl_error *error) {
    return check->request->file != NULL ? open_file(check, error) : find_variant(check, error);
}

pl_status pl_check_open_alone(pl_check_state *check, pl_error *error) {
    check->knobs = check->request->worker.knobs != NULL ? check->request->worker.knobs : "";
    PL_TRY(pl_problem_type_prepare(check->request->problem_type, error));
    PL_TRY(pl_check_open(check, error));
    PL_TRY(pl_findings_status(check->findings));
    if (check->variant.backend == PL_BACKEND_FROM_NAME) {
        pl_strings forms = {0};
        pl_symptom symptom;
        pl_outputs_load(check, &forms, &symptom);
        pl_symptom_report(&symptom, 0, check->findings);
        pl_strings_free(&forms);
    }
    return pl_findings_status(check->findings);
}
