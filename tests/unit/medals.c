// Medals, from made-up timings.
#include "course/medals.h"

#include "course_fixture.h"

static pl_result timed(double min, double median, double high) {
    return (pl_result){
        .status = PL_RESULT_PASS,
        .seconds = {.median = median, .min = min, .low = min, .high = high, .count = 9}};
}

// Bronze is 0.8 of the first rung's speed; silver and gold are 0.4 and 0.75 of the second's.
static pl_award award_for(pl_result own, pl_result tuned) {
    const pl_exercise *exercise = NULL;
    pl_error error = {0};
    assert_int_equal(pl_course_find(the_course(), "matmul-challenge-cpu", &exercise, &error),
                     PL_OK);
    const pl_result rows = timed(8.0, 8.0, 8.0);
    return pl_award_of(exercise, &own, (const pl_result *const[]){&rows, &tuned, &tuned});
}

static void each_medal_starts_at_its_ratio(void **state) {
    (void)state;
    static const double seconds[] = {10.1, 9.9, 2.6, 2.4, 1.4, 1.3};
    static const pl_medal medals[] = {PL_NO_MEDAL, PL_BRONZE, PL_BRONZE,
                                      PL_SILVER,   PL_SILVER, PL_GOLD};
    for (int i = 0; i < 6; i++) {
        const pl_award award = award_for(timed(seconds[i], seconds[i], seconds[i]), timed(1, 1, 1));
        assert_int_equal(award.medal, medals[i]);
        assert_false(award.noisy);
    }
}

static void the_bad_luck_of_a_rung_earns_nothing(void **state) {
    (void)state;
    const pl_award award = award_for(timed(2.0, 2.0, 2.0), timed(1.0, 3.0, 4.0));
    assert_true(award.noisy);
    assert_int_equal(award.medal, PL_SILVER);
}

static void a_rung_that_did_not_run_gives_no_medal(void **state) {
    (void)state;
    const pl_award award = award_for(timed(1.0, 1.0, 1.0), (pl_result){.status = PL_RESULT_SKIP});
    assert_int_equal(award.medal, PL_BRONZE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_medal_starts_at_its_ratio),
                                       cmocka_unit_test(the_bad_luck_of_a_rung_earns_nothing),
                                       cmocka_unit_test(a_rung_that_did_not_run_gives_no_medal)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
