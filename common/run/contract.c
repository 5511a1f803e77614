#include "run/contract.h"

#include "base/files.h"
#include "base/job.h"

#include <ctype.h>
#include <string.h>

pl_status pl_code_read(const char *path, pl_text *text, pl_error *error) {
    if (!pl_is_file(path)) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s is not a file, or does not exist", path);
    }
    PL_TRY(pl_file_read(path, 1U << 20U, text, error));
    if (strlen(pl_text_string(text)) != text->length) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s is not plain text; save it as UTF-8", path);
    }
    pl_drop_byte_order_mark(text);
    return PL_OK;
}

static const char *skip_comment(const char *text) {
    if (pl_starts_with(text, "//")) {
        return text + strcspn(text, "\n");
    }
    const char *end = pl_starts_with(text, "/*") ? strstr(text + 2, "*/") : NULL;
    return end != NULL ? end + 2 : text;
}

int32_t pl_source_find_call(const char *text, const char *name) {
    int32_t line = 1;
    const char *code = text; // Where the latest comment ends.
    for (const char *at = text; *at != '\0'; at++) {
        line += *at == '\n' ? 1 : 0;
        code = at >= code ? skip_comment(at) : code;
        const bool starts_word = at == text || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (at >= code && starts_word && pl_starts_with(at, name)) {
            const char *after = at + strlen(name);
            if (after[strspn(after, " \t\r\n")] == '(') {
                return line;
            }
        }
    }
    return 0;
}

void pl_text_add_literal(pl_text *text, const char *string) {
    pl_text_add(text, "\"");
    for (; *string != '\0'; string++) {
        if (strchr("\"\\?", *string) != NULL || (unsigned char)*string < ' ') {
            pl_text_add(text, "\\%03o", (unsigned)*string);
        } else {
            pl_text_add_bytes(text, string, 1);
        }
    }
    pl_text_add(text, "\"");
}

const char *pl_type_name(pl_type type, bool kernel) {
    return type == PL_FLOAT32 ? "float"
                              : (type == PL_INT32 ? "int" : (kernel ? "long" : "int64_t"));
}

static bool is_pointer(pl_passing passing) {
    return passing == PL_PASS_INPUT || passing == PL_PASS_OUTPUT || passing == PL_PASS_CHANGED;
}

static pl_type type_of(const pl_parameter *parameter) {
    if (parameter->passing == PL_PASS_INPUT || parameter->passing == PL_PASS_OUTPUT) {
        return parameter->type;
    }
    return parameter->passing == PL_PASS_LONG ? PL_INT64 : PL_INT32;
}

void pl_plain_from_contract(const pl_contract *contract, bool kernel, pl_plain *plain) {
    *plain = (pl_plain){0};
    pl_format(plain->name, sizeof plain->name, "%s", contract->name);
    pl_text signature = {0};
    pl_text_add(&signature, "%svoid %s(", kernel ? "kernel " : "", contract->name);
    for (int32_t i = 0; i < PL_MAX_PARAMETERS && contract->parameters[i].name != NULL; i++) {
        const pl_parameter *parameter = &contract->parameters[i];
        pl_format(plain->parameters[i].name, PL_NAME_BYTES, "%s", parameter->name);
        plain->parameters[i].passing = parameter->passing;
        plain->parameters[i].type = type_of(parameter);
        plain->parameter_count++;
        const bool pointer = is_pointer(parameter->passing);
        pl_text_add(&signature, "%s%s%s%s %s%s", i > 0 ? ", " : "",
                    pointer && kernel ? "global " : "",
                    parameter->passing == PL_PASS_INPUT ? "const " : "",
                    pl_type_name(type_of(parameter), kernel), pointer ? "*" : "", parameter->name);
    }
    pl_format(plain->signature, sizeof plain->signature, "%s)", pl_text_string(&signature));
    pl_text_free(&signature);
}

// Signedness and vector width do not change what is in memory, so "uint" and "float4*" are fine.
// A typedef's name says nothing, and is let through.
static bool names_another_type(const char *declared, const char *expected) {
    static const char *const types[] = {"char", "short", "int", "long", "half", "float", "double"};
    const char *base = pl_starts_with(declared, "unsigned ") ? declared + strlen("unsigned ")
                                                             : declared + (declared[0] == 'u');
    const size_t length = strcspn(base, "0123456789* ");
    for (int32_t i = 0; i < PL_COUNT(types); i++) {
        if (strlen(types[i]) == length && pl_starts_with(base, types[i])) {
            return strcmp(types[i], expected) != 0;
        }
    }
    return false;
}

static void check_parameter(pl_job *job, cl_kernel kernel, const pl_plain *plain, int32_t index) {
    char type[256] = "";
    cl_kernel_arg_address_qualifier space = 0;
    if (clGetKernelArgInfo(kernel, (cl_uint)index, CL_KERNEL_ARG_TYPE_NAME, sizeof type - 1, type,
                           NULL) != CL_SUCCESS ||
        clGetKernelArgInfo(kernel, (cl_uint)index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                           &space, NULL) != CL_SUCCESS) {
        return; // The driver does not tell; clSetKernelArg still checks each size.
    }
    const bool pointer = space != CL_KERNEL_ARG_ADDRESS_PRIVATE;
    const bool local = space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    if (local || pointer != is_pointer(plain->parameters[index].passing) ||
        names_another_type(type, pl_type_name(plain->parameters[index].type, true))) {
        pl_job_stop(job, PL_FAILED, PL_CAUSE_SIGNATURE,
                    "parameter %d of the kernel, which receives %s, is declared as %s%s", index + 1,
                    plain->parameters[index].name, local ? "local " : "", type);
    }
}

void pl_kernel_signature_check(pl_job *job, cl_kernel kernel, const pl_plain *plain) {
    cl_uint count = 0;
    pl_cl_ok(job, clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL),
             "clGetKernelInfo");
    if (count != (cl_uint)plain->parameter_count) {
        pl_job_stop(job, PL_FAILED, PL_CAUSE_SIGNATURE, "the kernel has %u parameters, not %d",
                    count, plain->parameter_count);
    }
    for (int32_t i = 0; i < plain->parameter_count && pl_job_ok(job); i++) {
        check_parameter(job, kernel, plain, i);
    }
}
