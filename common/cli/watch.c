// parlab watch: check each save, and move on after a pass.
//
// It compares the files' contents a few times a second. That needs no help from the system, so it
// works on network and Windows drives, and however an editor saves: in place, or by rename.
#include "base/paths.h"
#include "base/shell_words.h"
#include "cli/keyboard.h"
#include "cli/student.h"
#include "cli/worker_options.h"
#include "terminal/terminal.h"

#include <math.h>
#include <stdlib.h>

// The title and the prompt take the rest of a screen, with the cursor's row.
enum { POLL_MILLISECONDS = 150, OTHER_ROWS = 8, FEWEST_ROWS = 8 };

typedef struct {
    uint64_t checked; // The contents when last checked, or when the watch began.
    uint64_t seen;    // The contents at the last look.
} watched_file;

typedef struct {
    pl_student *student;
    const pl_request *options;
    watched_file *files; // One for each exercise.
} watcher;

static int32_t index_of(const pl_student *student) {
    return (int32_t)(student->exercise - student->course.items);
}

static uint64_t hash_of(const pl_student *student, int32_t index) {
    char path[PL_PATH_BYTES];
    pl_workspace_file(&student->workspace, &student->course.items[index], path);
    return pl_file_hash(path);
}

// A save counts once the file is there and has held still between two looks.
static const pl_exercise *newly_saved(const watcher *w) {
    const pl_exercise *saved = NULL;
    for (int32_t i = 0; i < w->student->course.count; i++) {
        watched_file *file = &w->files[i];
        const uint64_t now = hash_of(w->student, i);
        if (saved == NULL && now != 0 && now == file->seen && now != file->checked) {
            saved = &w->student->course.items[i];
        }
        file->seen = now;
    }
    return saved;
}

// Scrolls the old text away rather than erasing it, so it can still be read.
static void new_page(void) {
    if (pl_terminal_is_smart(stdout)) {
        printf("\033[999B");
        for (int32_t row = 0; row < pl_terminal_height(stdout); row++) {
            putchar('\n');
        }
        printf("\033[H");
    } else {
        putchar('\n');
    }
}

static void prompt(const pl_student *student) {
    char path[PL_PATH_BYTES];
    pl_workspace_file(&student->workspace, student->exercise, path);
    putchar('\n');
    pl_student_print_bar(student);
    printf("Edit ");
    pl_print(stdout, PL_BOLD, "%s", path);
    printf(" and save it.\n");
    pl_print(stdout, PL_DIM,
             "h hint   t task   c check   n next   l list   q quit\n"
             "s show a case   d debug it   p profile   v write a picture\n");
    fflush(stdout);
}

static void introduce(const pl_student *student, const pl_problem_type *previous) {
    const pl_problem_type *lesson = student->exercise->lesson;
    if (lesson != previous) {
        pl_print(stdout, PL_CYAN, "Lesson %d: %s", lesson->number, lesson->title);
        pl_print(stdout, PL_DIM, "  (%s/README.md)\n", lesson->folder);
    }
    pl_student_print_task(student, student->exercise);
}

// A fault in one attempt, such as a file that has gone, does not end the watch.
static void attempt(const watcher *w) {
    pl_student *student = w->student;
    const int32_t index = index_of(student);
    w->files[index].checked = hash_of(student, index);
    fflush(stdout);
    student->rows = pl_terminal_is_smart(stdout)
                        ? (int32_t)pl_max(pl_terminal_height(stdout) - OTHER_ROWS, FEWEST_ROWS)
                        : 0;
    pl_status verdict = PL_FAILED;
    pl_error error = {0};
    if (pl_student_attempt(student, w->options, &verdict, &error) != PL_OK) {
        pl_activity_clear();
        pl_print_wrapped(stdout, PL_YELLOW, "", error.message);
        return;
    }
    if (verdict == PL_OK && pl_student_can_improve(student, student->exercise)) {
        puts("\nSave again to go for the next medal, or press n to move on.");
    } else if (verdict == PL_OK) {
        const pl_problem_type *lesson = student->exercise->lesson;
        student->exercise = pl_progress_next(student->progress, &student->course, index);
        if (student->exercise != NULL) {
            putchar('\n');
            if (student->exercise->lesson != lesson) {
                pl_print(stdout, PL_CYAN, "On to lesson %d: %s/README.md\n",
                         student->exercise->lesson->number, student->exercise->lesson->folder);
            }
            pl_print(stdout, PL_BOLD, "Next: %s", student->exercise->title);
            puts(". Press t to read the task.");
        }
    }
}

static void check_again(const watcher *w) {
    new_page();
    pl_student_print_title(w->student, w->student->exercise);
    putchar('\n');
    attempt(w);
}

// These are commands of their own, and the one that was run is shown so that it can be changed.
static void look_closer(const watcher *w, char key, pl_error *error) {
    const pl_student *student = w->student;
    const char *device = pl_request_value(w->options, "--device");
    const bool runs = key == 's' || key == 'd';
    pl_text line = {0};
    pl_text_add(&line, "%s", runs ? "run" : "profile");
    pl_text_add_shell_word(&line, student->exercise->name);
    if (runs) {
        pl_text_add(&line, "%s%s %s", student->failing_case[0] != '\0' ? " " : "",
                    student->failing_case, key == 's' ? "--show" : "--debug");
    }
    if (key == 's' && device != NULL) {
        pl_text_add(&line, " --device %s", device);
    } else if (key == 'v') {
        char path[PL_PATH_BYTES];
        pl_workspace_file(&student->workspace, student->exercise, path);
        pl_text_add(&line, " -o");
        pl_text_add_shell_word(
            &line, pl_short_text_of("%.*s.html", (int)(strrchr(path, '.') - path), path).text);
    }
    new_page();
    pl_print(stdout, PL_DIM, "parlab %s\n", pl_text_string(&line));
    fflush(stdout);
    pl_strings command = {0};
    pl_strings_add(&command, "%s/bin/parlab", pl_prefix_folder());
    pl_strings_split_shell_words(&command, pl_text_string(&line));
    pl_process process;
    pl_process_run(&(pl_command_line){.arguments = &command, .interactive = true}, INFINITY,
                   &process, error);
    pl_process_free(&process);
    pl_strings_free(&command);
    pl_text_free(&line);
}

// Gives false for a key that means nothing.
static bool obey(const watcher *w, char key) {
    pl_student *student = w->student;
    const pl_problem_type *lesson = student->exercise->lesson;
    pl_error error = {0};
    if (key == 'c' || key == '\n') {
        check_again(w);
    } else if (key == 'h') {
        putchar('\n');
        pl_student_hint(student, &error);
    } else if (key == 'm' && student->account.length > 0) {
        new_page();
        fputs(student->account.data, stdout);
    } else if (key != '\0' && strchr("sdpv", key) != NULL) {
        look_closer(w, key, &error);
    } else if (key == 'l') {
        new_page();
        pl_student_refresh(student, &error);
        pl_student_print_progress(student, lesson);
    } else if (key == 't' || key == 'n') {
        const pl_exercise *next =
            pl_progress_next(student->progress, &student->course, index_of(student) + 1);
        student->exercise = key == 'n' && next != NULL ? next : student->exercise;
        if (key == 'n') {
            pl_text_free(&student->account);
            student->failing_case[0] = '\0';
        }
        new_page();
        introduce(student, lesson);
    } else {
        return false;
    }
    if (error.status != PL_OK) {
        pl_print_wrapped(stdout, PL_YELLOW, "", error.message);
    }
    return true;
}

static void follow(const watcher *w) {
    pl_student *student = w->student;
    bool changed = true;
    while (student->exercise != NULL) {
        if (changed) {
            prompt(student);
        }
        const char key = pl_keyboard_wait(POLL_MILLISECONDS);
        if (key == 'q' || key == '\004') {
            return;
        }
        const pl_exercise *saved = newly_saved(w);
        if (saved != NULL) {
            student->exercise = saved;
            check_again(w);
        }
        changed = saved != NULL || obey(w, key);
    }
    putchar('\n');
    pl_student_print_bar(student);
    puts("Every exercise has passed. The tuned rungs are the next thing to read.");
}

static pl_status watch(pl_student *student, const pl_invocation *invocation, pl_error *error) {
    pl_worker_options unused;
    PL_TRY(pl_worker_options_parse(&invocation->request, &unused, error));
    const watcher w = {student, &invocation->request,
                       pl_allocate(student->course.count, sizeof *w.files, "the watch", error)};
    if (w.files == NULL) {
        return PL_UNAVAILABLE;
    }
    for (int32_t i = 0; i < student->course.count; i++) {
        w.files[i].checked = hash_of(student, i);
    }
    if (student->exercise != NULL) {
        new_page();
        introduce(student, NULL);
        // An untouched starter is known to fail, and its verdict would push the task off the
        // screen.
        if (w.files[index_of(student)].checked != pl_file_hash(student->exercise->starter)) {
            check_again(&w);
        }
    }
    follow(&w);
    free(w.files);
    return PL_OK;
}

static pl_status watch_command(const pl_invocation *invocation, pl_error *error) {
    return pl_student_do(invocation, true, watch, error);
}

static const pl_option options[] = {PL_OPTION_DEVICE, {0}};

PL_COMMAND(.name = "watch", .arguments = "[EXERCISE]", .order = 41,
           .summary = "Check each save in a workspace, and move on after a pass.",
           .options = options, .most_words = 1, .run = watch_command);
