// A look-up misses the cache twice, at the slot and at the name. Both are sent for some mentions
// ahead, so that the misses overlap.
#include "names.h"

#include <parlab/sizes.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A slot's mark is where its name starts, in words and from 1.
enum { WORD = sizeof(uint64_t), LOOK_AHEAD = 12 };
static const char purpose[] = "the vertex names";

static const char *name_in(const pl_names *names, const pl_id_slot *slot) {
    return (const char *)names->text.items + (size_t)(slot->mark - 1) * WORD;
}

// It is blind to letter case, so that twins meet in the table.
static uint64_t hash_name(const char *name, size_t length) {
    const uint64_t lower_case = UINT64_C(0x2020202020202020);
    uint64_t hash = length;
    for (size_t done = 0; done < length; done += WORD) {
        uint64_t word = 0;
        if (length >= WORD) { // The last word may overlap the one before it.
            memcpy(&word, name + (done + WORD <= length ? done : length - WORD), WORD);
        } else {
            for (size_t i = 0; i < length; i++) {
                word = word << 8U | (unsigned char)name[i];
            }
        }
        hash = (hash ^ (word | lower_case)) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32U;
    }
    return hash;
}

static bool is_named(const pl_names *names, const pl_id_slot *slot, pl_field name) {
    const char *stored = name_in(names, slot);
    const size_t room = (size_t)((const char *)names->text.items + names->text.count - stored);
    return name.length < room && memcmp(stored, name.text, name.length) == 0 &&
           stored[name.length] == '\0';
}

// Inside quotes, two quotes stand for one.
static bool needs_spelling(pl_field name) {
    return name.quoted && memchr(name.text, '"', name.length) != NULL;
}

static const pl_id_slot *likely_slot(const pl_names *names, uint64_t hash) {
    return pl_id_table_seek(&names->table, pl_id_table_home(&names->table, hash), hash);
}

void pl_names_look_up(const pl_names *names, pl_mention *mentions, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        mentions[i].hash = hash_name(mentions[i].field.text, mentions[i].field.length);
        mentions[i].vertex = -1;
    }
    for (int64_t i = 0; i < count && names->table.count > 0; i++) {
        const uint64_t later = mentions[pl_min(i + LOOK_AHEAD + LOOK_AHEAD, count - 1)].hash;
        __builtin_prefetch(pl_id_table_home(&names->table, later));
        const pl_mention *soon = &mentions[pl_min(i + LOOK_AHEAD, count - 1)];
        const pl_id_slot *slot = likely_slot(names, soon->hash);
        if (slot->mark != 0) {
            // memcmp() loads whole vectors, which often reach into the next cache line.
            const int64_t start = (int64_t)(slot->mark - 1) * WORD;
            __builtin_prefetch(name_in(names, slot));
            __builtin_prefetch(name_in(names, slot) + pl_min(31, names->text.count - start));
        }
        slot = likely_slot(names, mentions[i].hash);
        if (slot->mark != 0 && is_named(names, slot, mentions[i].field) &&
            !needs_spelling(mentions[i].field)) {
            mentions[i].vertex = slot->vertex;
        }
    }
}

static pl_status keep_spelled(pl_names *names, pl_id_slot *slot, uint64_t hash, int64_t length,
                              pl_error *error) {
    const int64_t start = names->text.count;
    if (start / WORD >= UINT32_MAX) {
        return PL_FAIL(error, PL_BAD_INPUT, "%s are over the limit of 32 GiB", purpose);
    }
    PL_TRY(pl_grow(&names->starts, 1, sizeof(int64_t), purpose, error));
    ((int64_t *)names->starts.items)[names->starts.count++] = start;
    names->text.count += pl_round_up(length + 1, WORD);
    *slot = (pl_id_slot){hash, names->table.count++, (uint32_t)(start / WORD + 1)};
    return PL_OK;
}

// The name is spelled out at the end of the text, and stays there only if it is new.
static pl_status add_name(pl_names *names, pl_mention *mention, pl_error *error) {
    const pl_field name = mention->field;
    PL_TRY(pl_id_table_make_room(&names->table, error));
    PL_TRY(pl_grow(&names->text, (int64_t)name.length + WORD, 1, purpose, error));
    char *spelled = (char *)names->text.items + names->text.count;
    size_t length = 0;
    for (size_t i = 0; i < name.length; i++) {
        i += name.quoted && name.text[i] == '"';
        spelled[length++] = name.text[i];
    }
    memset(spelled + length, '\0', WORD);

    const pl_id_table *table = &names->table;
    const uint64_t hash = hash_name(spelled, length);
    pl_id_slot *slot = pl_id_table_seek(table, pl_id_table_home(table, hash), hash);
    while (slot->mark != 0 && strcmp(spelled, name_in(names, slot)) != 0) {
        if (names->twins[1] == 0 && strcasecmp(spelled, name_in(names, slot)) == 0) {
            names->twins[0] = slot->vertex;
            names->twins[1] = table->count;
        }
        slot = pl_id_table_seek(table, pl_id_table_after(table, slot), hash);
    }
    if (slot->mark == 0) {
        PL_TRY(keep_spelled(names, slot, hash, (int64_t)length, error));
    }
    mention->vertex = slot->vertex;
    return PL_OK;
}

pl_status pl_names_add(pl_names *names, pl_mention *mentions, int64_t count, pl_error *error) {
    PL_TRY(pl_id_table_make_room(&names->table, error));
    for (int64_t i = 0; i < count; i++) {
        const pl_mention *soon = &mentions[pl_min(i + LOOK_AHEAD, count - 1)];
        if (soon->vertex < 0) {
            __builtin_prefetch(pl_id_table_home(&names->table, soon->hash));
        }
        if (mentions[i].vertex < 0) {
            PL_TRY(add_name(names, &mentions[i], error));
        }
    }
    return PL_OK;
}

void pl_names_finish(pl_names *names, struct pl_vertex_ids *ids) {
    ids->names = names->text.items;
    ids->name_starts = names->starts.items;
    free(names->table.slots);
    names->table.slots = NULL;
}
