// Quantities in words.
#include <parlab/sizes.h>
#include <parlab/text.h>

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// Enough decimals for three significant digits.
static int decimals_for(double value) { return value >= 99.95 ? 0 : (value >= 9.995 ? 1 : 2); }

pl_short_text pl_bytes_text(double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    int32_t unit = 0;
    while (bytes >= 1024.0 && unit + 1 < PL_COUNT(units)) {
        bytes /= 1024.0;
        unit++;
    }
    pl_short_text text;
    pl_format(text.text, sizeof text.text, "%.*f %s", unit == 0 || bytes >= 99.95 ? 0 : 1, bytes,
              units[unit]);
    return text;
}

pl_short_text pl_seconds_text(double seconds) {
    static const char *const units[] = {"s", "ms", "us", "ns"};
    int32_t unit = 0;
    while (seconds > 0.0 && seconds < 0.9995 && unit + 1 < PL_COUNT(units)) {
        seconds *= 1000.0;
        unit++;
    }
    pl_short_text text;
    pl_format(text.text, sizeof text.text, "%.*f %s", decimals_for(seconds), seconds, units[unit]);
    return text;
}

pl_short_text pl_count_text(int64_t count) {
    char digits[24];
    pl_format(digits, sizeof digits, "%" PRId64, count);
    const size_t length = strlen(digits);
    pl_short_text text = {{0}};
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0 && isdigit((unsigned char)digits[i - 1])) {
            text.text[used++] = ',';
        }
        text.text[used++] = digits[i];
    }
    return text;
}

pl_short_text pl_short_text_of(const char *format, ...) {
    pl_short_text text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text.text, sizeof text.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof text.text) {
        size_t end = sizeof text.text - sizeof "…";
        while (end > 0 && ((unsigned char)text.text[end] & 0xC0U) == 0x80U) {
            end--;
        }
        pl_format(&text.text[end], sizeof "…", "…");
    }
    return text;
}

pl_short_text pl_number_text(double value) {
    if (value >= 99.95) {
        return pl_count_text(llround(value));
    }
    return value > 0.0 && value < 0.001 ? (pl_short_text){"under 0.001"}
                                        : pl_short_text_of(value < 1.0 ? "%.2g" : "%.3g", value);
}
