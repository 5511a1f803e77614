#include "course/medals.h"

#include "json/file.h"

#include <math.h>
#include <string.h>

static const char *const names[] = {"", "bronze", "silver", "gold"};

const char *pl_medal_name(pl_medal medal) { return names[medal]; }

pl_medal pl_medal_named(const char *name) {
    pl_medal medal = PL_GOLD;
    while (medal > PL_NO_MEDAL && strcmp(names[medal], name) != 0) {
        medal--;
    }
    return medal;
}

pl_medal_terms pl_medal_terms_of(const pl_exercise *exercise, pl_medal medal) {
    const json_t *terms = json_object_get(exercise->medals, names[medal]);
    return (pl_medal_terms){pl_member_text(terms, "rung"),
                            json_number_value(json_object_get(terms, "ratio")),
                            pl_member_text(terms, "tip")};
}

void pl_medals_validate(const json_t *medals, pl_strings *faults) {
    for (pl_medal medal = PL_BRONZE; medals != NULL && medal <= PL_GOLD; medal++) {
        const json_t *ratio = json_object_get(json_object_get(medals, names[medal]), "ratio");
        if (json_is_number(ratio) && json_number_value(ratio) <= 0.0) {
            pl_strings_add(faults, "the ratio for %s must be above 0", names[medal]);
        }
    }
}

pl_award pl_award_of(const pl_exercise *exercise, const pl_result *own,
                     const pl_result *const rungs[PL_GOLD]) {
    pl_award award = {.noisy = pl_result_is_noisy(own)};
    if (own->status != PL_RESULT_PASS) {
        return award;
    }
    for (int32_t i = 0; i < PL_GOLD; i++) {
        award.noisy = award.noisy || pl_result_is_noisy(rungs[i]);
    }
    award.seconds = own->seconds.median;
    for (pl_medal medal = PL_BRONZE; medal <= PL_GOLD; medal++) {
        const pl_result *rung = rungs[medal - PL_BRONZE];
        if (rung->status == PL_RESULT_PASS && own->seconds.min > 0.0) {
            const double usual = rung->seconds.median / own->seconds.median;
            const double at_best = rung->seconds.min / own->seconds.min;
            const double ratio = award.noisy ? fmin(usual, at_best) : usual;
            award.ratios[medal - PL_BRONZE] = ratio;
            award.medal = ratio >= pl_medal_terms_of(exercise, medal).ratio ? medal : award.medal;
        }
    }
    return award;
}
