// Turns a launch's events into the stream of observe/stream.h.
//
// A record's order says which lanes of a warp go first once they have parted: those deepest in
// calls, and then those earliest in the code. Unoptimised code is in the order of its source, so
// they meet again where the source does.
#include "observe/opencl/oclgrind/llvm.h"
#include "observe/opencl/trace.h"
#include "observe/stream.h"

enum { WIDEST_MOVE = 16, DEPTH_SHIFT = 32 };

typedef struct {
    uint32_t position; // In its function, from 1.
    bool is_sent;
    bool is_work;      // An optimiser would not do away with it.
    bool moves_global; // It has an operand that points there, and not into constant memory.
    int32_t array;     // That of the local array which it names, or 0.
} site_facts;

static pl_trace_table sites;
static pl_trace_table depths; // Of calls, for each work-item of the group.
static int64_t local_bytes;
static int64_t copied; // Elements, in this barrier's asynchronous copies.

static site_facts *facts_of(const pl_site *site) {
    return pl_trace_row(&sites, site->number, sizeof(site_facts));
}

static void describe(const pl_site *site, uint32_t position) {
    site_facts facts = {.position = position};
    const bool calls = LLVMGetInstructionOpcode(site->value) == LLVM_CALL;
    facts.is_work =
        (site->kind == PL_SITE_ARITHMETIC || site->kind == PL_SITE_PRODUCT ||
         site->kind == PL_SITE_CHOOSE || site->kind == PL_SITE_SELECT ||
         site->kind == PL_SITE_CALL || site->kind == PL_SITE_BRANCH) &&
        !(calls && pl_starts_with(pl_site_of(LLVMGetCalledValue(site->value))->name, "llvm.dbg"));
    for (int32_t i = 0; i < site->operand_count && site->kind != PL_SITE_BRANCH; i++) {
        facts.moves_global |= pl_site_operand(site, i)->points_into == PL_SPACE_GLOBAL;
    }
    *facts_of(site) = facts;
}

// A `continue` waits where the loop's last branch back is, or it would run a round ahead.
static void move_branches_back(const void *last_block) {
    const void *last = LLVMGetBasicBlockTerminator(last_block);
    const void *start = LLVMGetNumSuccessors(last) == 1 ? LLVMGetSuccessor(last, 0) : NULL;
    const uint32_t position = facts_of(pl_site_of(last))->position;
    if (start == NULL) {
        return;
    }
    const uint32_t began = facts_of(pl_site_of(LLVMGetFirstInstruction(start)))->position;
    for (const void *block = start; began > 0 && block != last_block;
         block = LLVMGetNextBasicBlock(block)) {
        const void *branch = LLVMGetBasicBlockTerminator(block);
        if (LLVMGetNumSuccessors(branch) == 1 && LLVMGetSuccessor(branch, 0) == start) {
            facts_of(pl_site_of(branch))->position = position;
        }
    }
}

static site_facts surveyed(const pl_site *site) {
    if (facts_of(site)->position == 0) {
        const void *function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(site->value));
        uint32_t position = 0;
        for (const void *block = LLVMGetFirstBasicBlock(function); block != NULL;
             block = LLVMGetNextBasicBlock(block)) {
            for (const void *step = LLVMGetFirstInstruction(block); step != NULL;
                 step = LLVMGetNextInstruction(step)) {
                describe(pl_site_of(step), ++position);
            }
            move_branches_back(block);
        }
    }
    return *facts_of(site);
}

static pl_stream_record record_of(pl_stream_kind kind, const pl_event *event) {
    pl_stream_record record = {.kind = (uint8_t)kind, .amount = 1};
    if (event->site != NULL) {
        record.site = (uint64_t)event->site->number + 1;
        site_facts *facts = facts_of(event->site);
        if (!facts->is_sent) {
            facts->is_sent = true;
            const pl_access where = pl_trace_access(event);
            pl_stream_send_with((pl_stream_record){.kind = PL_STREAM_SITE, .site = record.site},
                                &where, sizeof where);
        }
    }
    if (event->item >= 0 && event->site != NULL) {
        const uint32_t *depth = pl_trace_row(&depths, event->item, sizeof *depth);
        record.who = (uint16_t)event->item;
        record.order = (uint64_t) ~*depth << DEPTH_SHIFT | surveyed(event->site).position;
    }
    return record;
}

// Every group's copy of a local array counts as the one array.
static int32_t array_of(const pl_event *event) {
    static int32_t count;
    const pl_region *region = event->region;
    const bool local = region->space == PL_SPACE_LOCAL && region->name_count > 0;
    int32_t *array = local ? &facts_of(region->names[0])->array : &pl_shadow_of(event)->array;
    if (*array == 0) {
        count = count % (PL_MOST_STREAM_ARRAYS - 1) + 1;
        *array = count;
        const pl_location where = pl_trace_location(event);
        pl_stream_array news = {.is_local = local, .is_problems = !local};
        pl_format(news.name, sizeof news.name, "%s",
                  where.known_as[0] != '\0' ? where.known_as : where.name);
        if (where.declared && where.shape.rank > 1) {
            news.row_bytes = where.array_bytes / pl_shape_count(&where.shape) *
                             where.shape.extent[where.shape.rank - 1];
        }
        pl_stream_send_with(
            (pl_stream_record){.kind = PL_STREAM_ARRAY, .place = pl_place_in(count, 0, 0)}, &news,
            sizeof news);
    }
    return *array;
}

// A GPU's wide moves need an aligned address, and vloadN promises only that of one element.
static int64_t move_bytes(const pl_event *event) {
    if (event->item < 0) {
        return event->bytes;
    }
    const int opcode = LLVMGetInstructionOpcode(event->site->value);
    if (opcode == LLVM_LOAD || opcode == LLVM_STORE) {
        return pl_min(event->bytes, LLVMGetAlignment(event->site->value));
    }
    return event->site->kind == PL_SITE_COPY ? pl_min(event->bytes, sizeof(int32_t))
                                             : pl_site_element_bytes(event->site, event->bytes);
}

static void send_access(const pl_event *event, pl_stream_kind kind) {
    if (event->space == PL_SPACE_PRIVATE || (event->space != PL_SPACE_LOCAL && event->item >= 0 &&
                                             !surveyed(event->site).moves_global)) {
        return;
    }
    const int32_t array = array_of(event);
    pl_stream_record record = record_of(kind, event);
    if (event->item < 0) {
        // A device deals the elements of a copy out to the group. Each is read, then written.
        const int64_t *size = event->launch->local;
        record.who = (uint16_t)(copied++ / 2 % (size[0] * size[1] * size[2]));
    }
    record.amount = (uint32_t)event->bytes;
    record.detail = (uint8_t)pl_min(move_bytes(event), WIDEST_MOVE);
    record.place = pl_place_in(array, 0, (uint64_t)event->offset);
    pl_stream_send(record);
}

static void send_step(const pl_event *event) {
    const pl_site_kind kind = event->site->kind;
    if (surveyed(event->site).is_work) {
        pl_stream_send(
            record_of(kind == PL_SITE_BRANCH ? PL_STREAM_BRANCH : PL_STREAM_WORK, event));
    }
    if (kind == PL_SITE_CALL || (kind == PL_SITE_RETURN && event->caller != NULL)) {
        uint32_t *depth = pl_trace_row(&depths, event->item, sizeof *depth);
        *depth = kind == PL_SITE_CALL ? *depth + 1 : *depth - 1;
    }
}

static void send_launch(const pl_event *event) {
    pl_event at_kernel = *event;
    at_kernel.site = event->launch->kernel;
    pl_stream_send_with(record_of(PL_STREAM_LAUNCH, &at_kernel), &pl_traced.range,
                        sizeof pl_traced.range);
}

void pl_stream_event(const pl_event *event) {
    if (event->kind == PL_EVENT_CREATE) {
        local_bytes += event->region->space == PL_SPACE_LOCAL ? event->region->bytes : 0;
    } else if (event->launch == NULL || event->outside || event->item == PL_THE_HOST) {
        if (event->kind == PL_EVENT_LAUNCH) {
            send_launch(event);
        } else if (event->kind == PL_EVENT_LAUNCH_END) {
            pl_stream_flush();
        }
    } else if (event->kind == PL_EVENT_STEP) {
        send_step(event);
    } else if (event->kind == PL_EVENT_GROUP) {
        pl_stream_send(
            (pl_stream_record){.kind = PL_STREAM_GROUP, .amount = (uint32_t)local_bytes});
        pl_trace_table_free(&depths);
        local_bytes = 0;
    } else if (event->kind == PL_EVENT_BARRIER) {
        pl_stream_send(record_of(PL_STREAM_BARRIER, event));
        copied = 0;
    } else if (event->kind == PL_EVENT_READ || event->kind == PL_EVENT_WRITE) {
        send_access(event, event->kind == PL_EVENT_READ ? PL_STREAM_READ : PL_STREAM_WRITE);
    } else if (event->kind == PL_EVENT_ATOMIC) {
        send_access(event, PL_STREAM_ATOMIC);
    }
}
