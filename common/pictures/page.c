#include "pictures/page.h"

#include "base/output.h"
#include "charts/svg.h"
#include "pictures/data.h"

#include <stdlib.h>

static const unsigned char markup[] = {
#include "picture.html.inc"
    0};
static const unsigned char style[] = {
#include "picture.css.inc"
    0};
static const unsigned char script[] = {
#include "picture.js.inc"
    0};

pl_status pl_picture_write(const pl_code_profile *counted, const pl_code_profile *drawn,
                           const pl_finding *race, const char *path, pl_error *error) {
    json_t *data = pl_json_picture(counted, drawn, race);
    char *text = json_dumps(data, JSON_COMPACT | JSON_ENSURE_ASCII);
    json_decref(data);
    pl_text page = {0};
    pl_text_add(&page, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<title>");
    pl_markup_add(&page, counted->subject);
    pl_text_add(&page, "</title>\n<style>\n%s</style>\n%s<div id=\"data\" hidden>",
                (const char *)style, (const char *)markup);
    pl_markup_add(&page, text != NULL ? text : "");
    pl_text_add(&page, "</div>\n<script>\n%s</script>\n</html>\n", (const char *)script);
    const pl_status status = text == NULL || page.truncated
                                 ? PL_FAIL(error, PL_UNAVAILABLE, "the machine is out of memory")
                                 : pl_file_write(path, page.data, page.length, error);
    free(text);
    pl_text_free(&page);
    return status;
}
