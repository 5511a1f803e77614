// CSV, TSV and whitespace tables of numbers.
#include "base/grow.h"
#include "data/input/grid.h"
#include "readers.h"

#include <parlab/sizes.h>

#include <stdlib.h>

static pl_status read_rows(pl_grid *grid, double *row, pl_growing *cells,
                           pl_tensor_reading *reading, pl_error *error) {
    for (pl_field label; pl_scan_line(&grid->scanner);) {
        PL_TRY(pl_grid_take(grid, &label, row, error));
        PL_TRY(pl_grow(cells, grid->cols, sizeof(float), reading->path, error));
        for (int64_t col = 0; col < grid->cols; col++) {
            ((float *)cells->items)[cells->count++] = pl_narrow(reading, row[col]);
        }
    }
    return pl_decimals_settle(grid->scanner, &grid->decimals, error);
}

pl_status pl_read_table(const pl_document *document, pl_tensor_reading *reading, pl_error *error) {
    pl_grid grid;
    PL_TRY(pl_grid_open(document, false, &grid, error));
    if (grid.scanner.line > grid.sheet.top.line) {
        pl_strings_add(reading->notes, "%s: the numbers begin after the heading on line %lld",
                       document->path, (long long)grid.scanner.line);
    }
    pl_format(reading->format.text, sizeof reading->format.text, "table%s",
              grid.labelled || grid.sheet.ends_in_words ? " (without its row labels)" : "");
    pl_growing cells = {0};
    double *row = pl_allocate(grid.cols, sizeof *row, reading->path, error);
    const pl_status status =
        row != NULL ? read_rows(&grid, row, &cells, reading, error) : PL_BAD_INPUT;
    free(row);
    *reading->tensor =
        (pl_tensor){pl_matrix_shape(cells.count / grid.cols, grid.cols), cells.items};
    return status;
}
