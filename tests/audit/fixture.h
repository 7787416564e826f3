/* Auditing a scene's text, and reading the verdict as one line. */
#ifndef HX_TESTS_AUDIT_FIXTURE_H
#define HX_TESTS_AUDIT_FIXTURE_H

#include "tests/level/fixture.h"

#include "render/audit.h"
#include "render/base/error.h"

/* Lit well, with one of each subject in plain view. The player stands at 5.5, 1.5. */
#define CLEAN_ROOM \
    "hexrender: 1\n" \
    "grid:\n" \
    "  map: |\n" \
    "    ###########\n" \
    "    #*...>...*#\n" \
    "    #.........#\n" \
    "    #..r...$..#\n" \
    "    #.........#\n" \
    "    #.#.......#\n" \
    "    #.........#\n" \
    "    #*...@...*#\n" \
    "    ###########\n"

typedef struct audit {
    hx_auditor *auditor;
    level place;
    hx_verdict verdict;
    char summary[2000]; /* "error glance-loot gem; warning ..." */
} audit;

static inline void forget_level(audit *made)
{
    hx_verdict_release(&made->verdict);
    level_destroy(&made->place);
    made->place = (level){0};
}

static inline void configure(audit *made, hx_audit_config config)
{
    hx_auditor_destroy(made->auditor);
    assert_done(hx_auditor_create(&config, &made->auditor, NULL));
}

static inline int open_audit(void **state)
{
    configure(*state = calloc(1, sizeof(audit)), hx_audit_defaults());
    return 0;
}

static inline int close_audit(void **state)
{
    audit *made = *state;
    forget_level(made);
    hx_auditor_destroy(made->auditor);
    free(made);
    return 0;
}

#define AUDIT_TEST(test) cmocka_unit_test_setup_teardown(test, open_audit, close_audit)

static inline const char *summarise(audit *made)
{
    size_t count = 0;
    made->summary[0] = '\0';
    hx_verdict_sort(&made->verdict);
    for (size_t i = 0; i < made->verdict.faults.count; i++) {
        const hx_fault *fault = &made->verdict.faults.items[i];
        const hx_suspect subject = fault->subject;
        const size_t used = strlen(made->summary);
        (void)snprintf(
            made->summary + used, sizeof made->summary - used, "%s%s %s %s", i > 0 ? "; " : "",
            fault->is_error ? "error" : "warning", hx_rule_names[fault->rule],
            subject.thing >= 0 ? hx_scene_things(made->place.scene, &count)[subject.thing].id
                               : hx_scene_species(made->place.scene, &count)[subject.species].name);
    }
    return made->summary;
}

static inline const char *audit_text(audit *made, const char *text)
{
    hx_error err;
    forget_level(made);
    made->place = level_of(text);
    const hx_level judged = {made->place.scene, made->place.rooms};
    assert_ok(hx_audit_whole(made->auditor, judged, &made->verdict, &err), err);
    assert_ok(hx_audit_rooms(made->auditor, judged, 0, SIZE_MAX, &made->verdict, &err), err);
    return summarise(made);
}

/* The text with more keys after it. */
HX_PRINTF(3)
static inline const char *audit_with(audit *made, const char *text, const char *more, ...)
{
    char whole[8000];
    va_list arguments;
    const int used = snprintf(whole, sizeof whole, "%s", text);
    assert_in_range(used, 0, sizeof whole / 2);
    va_start(arguments, more);
    (void)vsnprintf(whole + used, sizeof whole - (size_t)used, more, arguments);
    va_end(arguments);
    return audit_text(made, whole);
}

static inline hx_fault first_fault(const audit *made)
{
    assert_true(made->verdict.faults.count > 0);
    return made->verdict.faults.items[0];
}

#endif
