#include "terminal/terminal.h"

#include "base/clock.h"

#include <parlab/sizes.h>

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

// A stream in memory is on its way to standard output.
static int descriptor_of(FILE *stream) {
    return fileno(stream) >= 0 ? fileno(stream) : STDOUT_FILENO;
}

bool pl_terminal_is_smart(FILE *stream) {
    const char *term = getenv("TERM");
    return isatty(descriptor_of(stream)) && term != NULL && strcmp(term, "dumb") != 0;
}

bool pl_terminal_has_unicode(void) {
    locale_t users = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (users == (locale_t)0) {
        return false;
    }
    const bool is_utf8 = strcmp(nl_langinfo_l(CODESET, users), "UTF-8") == 0;
    freelocale(users);
    return is_utf8;
}

int32_t pl_terminal_width(FILE *stream) {
    struct winsize size = {0};
    return ioctl(descriptor_of(stream), TIOCGWINSZ, &size) == 0 && size.ws_col >= 20 ? size.ws_col
                                                                                     : 100;
}

int32_t pl_terminal_height(FILE *stream) {
    struct winsize size = {0};
    return ioctl(descriptor_of(stream), TIOCGWINSZ, &size) == 0 && size.ws_row > 0 ? size.ws_row
                                                                                   : 24;
}

void pl_print(FILE *stream, pl_style style, const char *format, ...) {
    static const char *const codes[] = {"0", "1", "2", "1;31", "32", "33", "36"};
    pl_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    pl_text_add_list(&text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < text.length; i++) {
        const unsigned char byte = (unsigned char)text.data[i];
        if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F) {
            text.data[i] = '?';
        }
    }
    const char *no_color = getenv("NO_COLOR");
    if (style != PL_PLAIN && (no_color == NULL || no_color[0] == '\0') &&
        pl_terminal_is_smart(stream)) {
        fprintf(stream, "\033[%sm%s\033[0m", codes[style], pl_text_string(&text));
    } else {
        fputs(pl_text_string(&text), stream);
    }
    pl_text_free(&text);
}

size_t pl_fitting_length(const char *text, int32_t room) {
    const size_t whole = strcspn(text, "\n");
    size_t fits = 0;
    for (size_t end = 1; end <= whole; end++) {
        if (end == whole || (text[end] == ' ' && text[end - 1] != ' ')) {
            if (fits > 0 && pl_text_width_of(text, end) > room) {
                break;
            }
            fits = end;
        }
    }
    return fits;
}

void pl_print_wrapped(FILE *stream, pl_style style, const char *lead, const char *text) {
    const int32_t indent = pl_text_width(lead);
    const int32_t room = (int32_t)pl_max(30, pl_min(pl_terminal_width(stream), 100) - indent - 1);
    do {
        const size_t length = pl_fitting_length(text, room);
        pl_print(stream, style, "%*s%.*s", length > 0 ? indent : 0, lead, (int)length, text);
        fputc('\n', stream);
        lead = "";
        text += length;
        text += strspn(text, " ");
        text += *text == '\n' ? 1 : 0;
    } while (*text != '\0');
}

static bool bar_is_shown;

void pl_activity_show(const char *activity, double share) {
    enum { BAR_WIDTH = 20, SECONDS_BETWEEN_LINES = 10 };
    static double last_line;
    if (pl_terminal_is_smart(stderr)) {
        const int32_t done = (int32_t)(share * BAR_WIDTH);
        fputs("\r\033[K", stderr);
        pl_print(stderr, PL_DIM, "[%-*.*s] %.*s", BAR_WIDTH, done,
                 "====================", (int)pl_max(0, pl_terminal_width(stderr) - BAR_WIDTH - 4),
                 activity);
        bar_is_shown = true;
    } else if (last_line == 0.0) {
        last_line = pl_now();
    } else if (pl_now() - last_line > SECONDS_BETWEEN_LINES) {
        pl_print(stderr, PL_PLAIN, "%3.0f%% %s\n", 100.0 * share, activity);
        last_line = pl_now();
    }
}

void pl_activity_clear(void) {
    if (bar_is_shown) {
        fputs("\r\033[K", stderr);
        bar_is_shown = false;
    }
}
