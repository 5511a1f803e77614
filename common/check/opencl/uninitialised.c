// Values that were read before anything was written, and then mattered.
#include "check/opencl/evidence.h"

static const char *advice_for_local(const pl_report *report) {
    const int64_t *group = report->first.group;
    if ((report->seen & PL_SEEN_KERNEL_WROTE) == 0) {
        return group[0] + group[1] + group[2] > 0
                   ? "Each group has its own copy, and this group did not set it as the first did. "
                     "Choose the work-items that set it by local id, not global id."
                   : "Each group has to give it a starting value, before a barrier and before "
                     "any work-item uses it.";
    }
    return (report->seen & PL_SEEN_EQUAL_SHARES) != 0
               ? "The work-items stored their shares, but those do not cover what is read. Check "
                 "that the work-group is as large as the tile, and the index of each store."
               : "Write every element that will be read: at the edge of the data, store 0 rather "
                 "than nothing.";
}

static const char *advice_for(const pl_evidence *evidence, const pl_report *report) {
    if (report->location.space == PL_SPACE_LOCAL) {
        return advice_for_local(report);
    }
    if (report->location.space == PL_SPACE_PRIVATE) {
        return "A variable starts with whatever was there before. That is often 0, which is why "
               "this can seem to work. Give it a value first; an accumulator starts at 0. If "
               "another work-item was to write it, declare it `local`: otherwise each has its own.";
    }
    if (evidence->problem != NULL && evidence->check->variant.origin == PL_PLAIN_KERNEL) {
        return "An output holds nothing useful until it is written, though fresh memory is often "
               "0. Sum in a private variable and store that, or ask for output=zeroed in the "
               "launch line.";
    }
    if ((report->seen & (PL_SEEN_HOST_WROTE | PL_SEEN_KERNEL_WROTE)) == PL_SEEN_HOST_WROTE) {
        return "The host wrote only a part of this buffer. The size of a transfer or a fill is in "
               "bytes, not elements.";
    }
    return (report->seen & (PL_SEEN_KERNEL_WROTE | PL_SEEN_ACCUMULATES)) == 0
               ? "Nothing has been put in this buffer. Send its contents before the launch, with "
                 "clEnqueueWriteBuffer or CL_MEM_COPY_HOST_PTR."
               : "A buffer holds nothing useful until it is written, though fresh memory is often "
                 "0. Clear it on every run, or write each element before reading it.";
}

bool pl_diagnose_uninitialised(const pl_evidence *evidence) {
    const pl_report *report = pl_records_find(&evidence->simulation->records, PL_REPORT_UNSET);
    if (report == NULL) {
        return false;
    }
    const pl_scene scene = {evidence, report};
    pl_short_text use;
    if (report->use == PL_USE_RESULT) {
        pl_format(use.text, sizeof use.text, "ends up in %s",
                  pl_scene_element(&scene, &report->destination).name.text);
    } else {
        pl_format(use.text, sizeof use.text, "%s",
                  report->use == PL_USE_BRANCH ? "decides a branch" : "is used as an index");
    }
    const pl_element element = pl_scene_element(&scene, &report->location);
    pl_finding finding =
        pl_scene_finding(&scene, PL_FINDING_UNINITIALISED, &report->first, &report->second);
    pl_format(finding.message, sizeof finding.message,
              "%s reads %s%s before anything has been written to it, and the value %s at %s",
              pl_scene_worker(&scene, &report->first).text,
              report->location.shape.rank > 0 ? "an element of " : "", element.array.text, use.text,
              pl_scene_line(&scene, &report->second, &report->first).text);
    pl_format(finding.advice, sizeof finding.advice, "%s%s",
              report->location.space == PL_SPACE_LOCAL
                  ? "Local memory starts with whatever the last work-group left there. "
                  : "",
              advice_for(evidence, report));
    pl_findings_add(evidence->check->findings, &finding);
    return true;
}
