#include "check/check.h"

#include "check/c/examine.h"
#include "check/c/race_search.h"
#include "check/open.h"
#include "check/opencl/simulator.h"
#include "check/outputs.h"
#include "check/printed.h"
#include "check/program.h"
#include "check/symptom.h"
#include "model/request.h"
#include "problem/catalogue.h"

#include <string.h>

static pl_status check_given_case(const pl_check_state *check, pl_error *error) {
    const pl_check_request *request = check->request;
    const pl_problem_type *type = request->problem_type;
    pl_problem problem;
    PL_TRY(pl_problem_make_case(type, request->problem, request->seed, &problem, error));
    const pl_status status = pl_variant_takes(&check->variant, &problem, error);
    pl_problem_free(type, &problem);
    return status;
}

static void examine_opencl(pl_tools *tools, pl_check_state *check) {
    pl_symptom symptom;
    pl_outputs_judge(check, &symptom);
    const bool runs = symptom.outcome == PL_OUTCOME_PASS || pl_symptom_has_cause(&symptom);
    const bool ends = symptom.outcome != PL_OUTCOME_TIMEOUT && symptom.outcome != PL_OUTCOME_FLOOD;
    if (runs && ends && check->variant.origin == PL_MODULE) {
        pl_c_examine_host(tools, check);
    }
    if (runs && check->findings->count == 0) {
        const char *failing =
            symptom.finding.options[0] != '\0' ? symptom.finding.options : check->request->problem;
        pl_check_show_activity(check, "simulating the kernels", 0.7);
        pl_simulator_check(check->request, &check->variant, check->knobs, failing, check->findings);
    }
    pl_symptom_report(&symptom, 0, check->findings);
    if (check->findings->count == 0) {
        pl_simulator_try_huge_case(check);
    }
}

// Learns the forms that the code declares. A module has to be loaded for that, which may fail.
static void load(pl_check_state *check, pl_strings *declared) {
    const pl_variant *definition = pl_variant_definition(&check->variant);
    for (const char *const *form = definition != NULL ? definition->forms : NULL;
         form != NULL && *form != NULL; form++) {
        pl_strings_add(declared, "%s", *form);
    }
    if (check->variant.module[0] != '\0') {
        pl_symptom symptom;
        pl_outputs_load(check, declared, &symptom);
        pl_symptom_report(&symptom, 0, check->findings);
    }
}

static void list_forms(const pl_check_state *check, const pl_strings *declared, pl_strings *forms) {
    const char *knobs = check->request->worker.knobs;
    const int32_t others = knobs == NULL && !check->request->only_detectors ? declared->count : 0;
    // A rung for hardware that is not here may have a form that stands in for that hardware.
    pl_short_text reason;
    if (others > 0 && pl_outputs_declined(check, "", &reason) &&
        !pl_outputs_declined(check, declared->items[0], &reason)) {
        pl_strings_add(&check->findings->notes, "its usual form was left out: %s", reason.text);
    } else {
        pl_strings_add(forms, "%s", knobs != NULL ? knobs : "");
    }
    for (int32_t i = 0; i < others; i++) {
        pl_strings_add(forms, "%s", declared->items[i]);
    }
}

// Each form says much the same as the last.
static void remove_repeats(pl_strings *list) {
    pl_strings kept = {0};
    for (int32_t i = 0; i < list->count; i++) {
        if (!pl_strings_contain(&kept, list->items[i])) {
            pl_strings_add(&kept, "%s", list->items[i]);
        }
    }
    pl_strings_free(list);
    *list = kept;
}

static void examine(pl_check_state *check) {
    pl_findings *findings = check->findings;
    pl_strings declared = {0};
    load(check, &declared);
    findings->backend = check->variant.backend;
    const bool opencl = check->variant.backend == PL_OPENCL;
    pl_tools tools = {0};
    if (!opencl || check->variant.origin == PL_MODULE) {
        pl_tools_open(&tools, check);
    }
    pl_strings forms = {0};
    list_forms(check, &declared, &forms);
    pl_strings_free(&declared);
    for (int32_t i = 0; i < forms.count && findings->count == 0; i++) {
        check->knobs = forms.items[i];
        (opencl ? examine_opencl : pl_c_examine)(&tools, check);
    }
    check->knobs = forms.count > 0 ? forms.items[0] : "";
    if (pl_findings_status(findings) == PL_OK && !check->request->only_detectors) {
        pl_check_show_activity(check, "counting costs", 0.9);
        if (opencl) {
            pl_check_request in_form = *check->request;
            in_form.worker.knobs = check->knobs;
            pl_simulator_count(&in_form, &check->variant, findings);
        } else {
            pl_c_count(&tools, check);
        }
    }
    // Unless a detector has failed, which says more. Work that is not shared out has been counted.
    if (!opencl && pl_findings_status(findings) == PL_OK) {
        pl_race_demand_evidence(&tools, check);
    }
    if (findings->count == 0 && forms.count > 1) {
        pl_strings_add(&findings->passed, "each of its %d forms checked", forms.count);
    }
    check->knobs = "";
    pl_strings_free(&forms);
    pl_tools_close(&tools);
}

static pl_status check_for_lesson(pl_check_state *check, pl_error *error) {
    const pl_status prepared = pl_problem_type_prepare(check->request->problem_type, error);
    if (prepared == PL_UNAVAILABLE) {
        pl_strings_add(&check->findings->missing, "the cases could not be made: %s",
                       error->message);
        *error = (pl_error){0};
        return PL_OK;
    }
    PL_TRY(prepared);
    PL_TRY(pl_check_open(check, error));
    if (check->request->problem != NULL) {
        PL_TRY(check_given_case(check, error));
    }
    const bool was_built = pl_findings_status(check->findings) == PL_OK;
    if (was_built) {
        examine(check);
    }
    if (!check->request->only_detectors && was_built) {
        pl_check_collect_printed(check);
    }
    return PL_OK;
}

pl_status pl_check(const pl_check_request *request, pl_findings *findings, pl_error *error) {
    pl_check_state check = {.request = request, .findings = findings, .knobs = ""};
    pl_check_show_activity(&check, "building", 0.0);
    const pl_status status =
        (request->program != NULL ? pl_program_check : check_for_lesson)(&check, error);
    remove_repeats(&findings->passed);
    remove_repeats(&findings->notes);
    remove_repeats(&findings->missing);
    pl_own_file_close(&check.file);
    return status;
}
