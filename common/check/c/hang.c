// A probe's reports of code that would never end, or that waits on a lock that is none.
#include "check/c/report.h"

static pl_finding finding_at(const pl_c_report *report, const char *text, pl_finding_kind kind,
                             const char *message, const char *advice) {
    const pl_place place = pl_report_place(report, text);
    pl_finding finding = pl_report_finding(report, kind, &place);
    pl_format(finding.message, sizeof finding.message, "%s", message);
    pl_format(finding.advice, sizeof finding.advice, "%s", advice);
    return finding;
}

static pl_finding lonely_barrier(const pl_c_report *report, const char *text, int64_t waiter,
                                 int64_t leaver) {
    char message[256];
    if (leaver < 0) {
        pl_format(message, sizeof message,
                  "thread %d waits at this barrier for threads that can never reach it",
                  (int)waiter);
        return finding_at(report, text, PL_FINDING_BARRIER, message,
                          "If this is inside a task or a `single`, only one thread comes here: use "
                          "`taskwait` to wait for tasks. Otherwise they are waiting for a lock or "
                          "a critical section that is held across "
                          "the barrier. Leave it before the barrier; `for` and `single` end with "
                          "one too.");
    }
    pl_format(message, sizeof message,
              "thread %d waits at this barrier for thread %d, which leaves the parallel region "
              "without reaching it",
              (int)waiter, (int)leaver);
    return finding_at(report, text, PL_FINDING_BARRIER, message,
                      "Every thread of a team must reach every barrier, the same number of times; "
                      "`for` and `single` end with one too. Keep it out of any branch or loop that "
                      "depends on the thread, and let threads with no work skip only the work. "
                      "If a shared flag ends the loop, no thread may change it until all have "
                      "tested it, which takes a barrier of its own.");
}

static pl_finding deadlock(const pl_c_report *report, const char *text, pl_deadlock awaited) {
    if (awaited == PL_AWAITS_SIGNAL) {
        return finding_at(report, text, PL_FINDING_TIMEOUT,
                          "deadlock: a thread waits here for a signal that no thread will send",
                          "A signal is lost if nobody is waiting yet. Keep the state in a variable "
                          "under the mutex, wait only while that says so, and wake every waiter "
                          "that a change concerns.");
    }
    if (awaited == PL_AWAITS_OWN_LOCK) {
        return finding_at(report, text, PL_FINDING_TIMEOUT,
                          "deadlock: a thread waits here for a lock that it holds itself",
                          "Release it on every path before taking it again. Critical sections "
                          "with one name, or with none, are all one lock.");
    }
    return finding_at(report, text, PL_FINDING_TIMEOUT,
                      "deadlock: a thread waits here, and every other is waiting too",
                      "Release each lock on every path. Where two locks are held at once, have "
                      "all threads take them in the same order.");
}

// The line on which most of the probe's looks found it.
static pl_place usual_place(const pl_c_report *report, const char *text) {
    pl_place usual = {0};
    int32_t lines[PL_PROBE_LOOKS];
    int32_t most = 0;
    for (int32_t look = 0; look < PL_PROBE_LOOKS && text != NULL; look++) {
        const pl_place place = pl_report_place(report, text);
        lines[look] = place.line;
        int32_t times = 0;
        for (int32_t i = 0; i <= look; i++) {
            times += place.line > 0 && lines[i] == place.line ? 1 : 0;
        }
        if (times > most) {
            most = times;
            usual = place;
        }
        text = pl_after(text, PL_PROBE_SPINNING);
    }
    return usual;
}

static pl_finding endless_loop(const pl_c_report *report, const char *text) {
    const pl_place place = usual_place(report, text);
    pl_finding finding = pl_report_finding(report, PL_FINDING_TIMEOUT, &place);
    pl_format(finding.message, sizeof finding.message,
              "it does not end: on a case that should take a moment, it was still running%s "
              "seconds later",
              place.line > 0 ? " this line" : "");
    pl_format(finding.advice, sizeof finding.advice,
              "Look at each loop around it and ask what makes its condition false: a counter that "
              "is never advanced, or a flag that is never cleared, keeps it true.");
    return finding;
}

bool pl_c_diagnose_hang(const pl_c_report *report, pl_finding *finding) {
    int64_t numbers[2] = {0};
    const char *barrier = pl_numbers_after(report->text, PL_PROBE_BARRIER, numbers, 2);
    const char *stuck = pl_numbers_after(report->text, PL_PROBE_DEADLOCK, numbers, 1);
    const char *bad_lock = pl_after(report->text, PL_PROBE_BAD_LOCK);
    const char *spinning = pl_after(report->text, PL_PROBE_SPINNING);
    if (barrier != NULL) {
        *finding = lonely_barrier(report, barrier, numbers[0], numbers[1]);
    } else if (stuck != NULL) {
        *finding = deadlock(report, stuck, (pl_deadlock)numbers[0]);
    } else if (bad_lock != NULL) {
        *finding = finding_at(report, bad_lock, PL_FINDING_UNINITIALISED,
                              "it uses a lock that was never initialised, or has been destroyed",
                              "Call omp_init_lock on it once, before the parallel region. A "
                              "`private` copy of a lock is not initialised either.");
    } else if (spinning != NULL) {
        *finding = endless_loop(report, spinning);
    }
    return barrier != NULL || stuck != NULL || bad_lock != NULL || spinning != NULL;
}
