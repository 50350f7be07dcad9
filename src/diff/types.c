#include "diff/types.h"

#include "diff/reach.h"
#include "diff/side.h"

#include <stdlib.h>

/* A sample of the types that the change does not seem to reach is compared anyway. */
enum { SAMPLE_STEP = 100 };

typedef struct {
    Report *report;
    Side sides[SIDES];
    DmTree *trees[SIDES];
    Reach reach;
    Buffer subjects[DIFF_KINDS]; /* Of Subject, in order of name. */
    unsigned causes;             /* Those that the change has at all. */
    lk_picture *bare[SIDES];     /* The wearer, with nothing on. */
    size_t done, total;
} Review;

typedef struct {
    Subject *items;
    size_t count;
} Subjects;

static const char *const side_names[SIDES] = {"old", "new"};

/* ---- One subject ---- */

/* Icons that the code makes as it runs are part of its look, so swapping the files cannot show what art did
 * to those. The reach can. */
static unsigned find_cause(Review *review, const Subject *subject,
                           const SubjectPicture pictures_of_sides[SIDES]) {
    if (review->causes != (BY_ART | BY_CODE)) {
        return review->causes;
    }
    if (!pictures_of_sides[BEFORE].exists || !pictures_of_sides[AFTER].exists) {
        return BY_CODE;
    }
    if (subject->reach == BY_ART) {
        return BY_ART;
    }
    lk_picture *mixed = side_draw_with_art(&review->sides[BEFORE], subject, &review->sides[AFTER]);
    unsigned cause = (pictures_equal(mixed, pictures_of_sides[BEFORE].picture) ? 0 : BY_ART) |
                     (pictures_equal(mixed, pictures_of_sides[AFTER].picture) ? 0 : BY_CODE);
    lk_picture_free(mixed);
    return cause;
}

static const char *write_note(const SubjectPicture pictures_of_sides[SIDES], const Comparison *comparison,
                              lk_error *note) {
    for (int side = 0; side < SIDES; side++) {
        if (pictures_of_sides[side].exists && !pictures_of_sides[side].picture) {
            const lk_error *failure = &pictures_of_sides[side].failure;
            error_set(note, LK_OK, "the %s one has no picture: %s", side_names[side],
                      failure->status == LK_OK ? "it is adult content" : failure->message);
            return note->message;
        }
    }
    if (pictures_of_sides[BEFORE].is_declared || pictures_of_sides[AFTER].is_declared) {
        bool sides_differ = pictures_of_sides[BEFORE].exists && pictures_of_sides[AFTER].exists &&
                            pictures_of_sides[BEFORE].is_declared != pictures_of_sides[AFTER].is_declared;
        error_set(note, LK_OK, "%s could not be initialised, so this is its declared appearance",
                  !sides_differ                          ? "it"
                  : pictures_of_sides[AFTER].is_declared ? "the new one"
                                                         : "the old one");
        return note->message;
    }
    return comparison->pixels ? NULL : "only its timing differs";
}

/* An item or an accessory that shows on neither side's wearer is left out. */
static bool is_unseen(const Review *review, const Subject *subject,
                      const SubjectPicture pictures_of_sides[SIDES]) {
    bool is_seen = subject->kind != DIFF_WORN && subject->kind != DIFF_ACCESSORY;
    for (int side = 0; side < SIDES; side++) {
        is_seen |= pictures_of_sides[side].picture &&
                   !pictures_equal(pictures_of_sides[side].picture, review->bare[side]);
    }
    return !is_seen;
}

static bool report_subject(Review *review, const Subject *subject,
                           const SubjectPicture pictures_of_sides[SIDES], const Comparison *comparison,
                           lk_error *error) {
    const SubjectPicture *latest = &pictures_of_sides[pictures_of_sides[AFTER].picture ? AFTER : BEFORE];
    bool has_title = (subject->kind == DIFF_TYPE || subject->kind == DIFF_ACCESSORY) && latest->title.size;
    lk_error note;
    Difference difference = {.kind = subject->kind,
                             .change = !pictures_of_sides[BEFORE].exists  ? DIFF_ADDED
                                       : !pictures_of_sides[AFTER].exists ? DIFF_REMOVED
                                                                          : DIFF_CHANGED,
                             .cause = find_cause(review, subject, pictures_of_sides),
                             .name = subject->name,
                             .title = has_title ? latest->title.data : NULL,
                             .note = write_note(pictures_of_sides, comparison, &note)};
    return report_add(review->report, &difference, comparison, error);
}

/* Adds it to the report if it differs; or, given `differs`, only says whether it does. */
static bool compare(Review *review, const Subject *subject, bool *differs, lk_error *error) {
    SubjectPicture pictures_of_sides[SIDES];
    lk_picture *pictures[SIDES];
    bool done = true;
    for (int side = 0; side < SIDES; side++) {
        side_draw(&review->sides[side], subject, &pictures_of_sides[side]);
        pictures[side] = pictures_of_sides[side].picture;
        done = done && (pictures_of_sides[side].failure.status != LK_ERROR_MEMORY || FAIL_MEMORY(error));
    }
    Comparison comparison = {0};
    if (done && !pictures_equal(pictures[BEFORE], pictures[AFTER]) &&
        !is_unseen(review, subject, pictures_of_sides)) {
        done = compare_pictures(pictures, &comparison, error) || FAIL_WITHIN(error, "%s", subject->name);
    }
    if (done && (comparison.pixels || comparison.timing_differs)) {
        if (differs) {
            *differs = true;
        } else {
            done = report_subject(review, subject, pictures_of_sides, &comparison, error);
        }
    }
    comparison_free(&comparison);
    subject_picture_free(&pictures_of_sides[BEFORE]);
    subject_picture_free(&pictures_of_sides[AFTER]);
    return done;
}

/* ---- Lists of subjects ---- */

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Subject *)a)->name, ((const Subject *)b)->name);
}

static Subjects subjects_in(const Buffer *list) {
    return (Subjects){(Subject *)(void *)list->data, list->size / sizeof(Subject)};
}

/* Puts them in order of name, with each only once. */
static void settle(Buffer *list) {
    Subjects all = subjects_in(list);
    qsort(all.items, all.count, sizeof(Subject), compare_names);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (!count || compare_names(&all.items[count - 1], &all.items[i]) != 0) {
            all.items[count++] = all.items[i];
        }
    }
    list->size = count * sizeof(Subject);
}

static void list_below(const DmType *root, DiffKind kind, Buffer *list) {
    DM_FOR_EACH_TYPE (type, root) {
        buffer_append(list, &(Subject){.kind = kind, .name = type->path}, sizeof(Subject));
    }
}

static void list_side(const Side *side, DiffKind kind, Buffer *list) {
    if (kind == DIFF_TYPE) {
        list_below(dm_type(side->tree, "/atom/movable"), kind, list);
        list_below(dm_type(side->tree, "/turf"), kind, list);
    } else if (kind == DIFF_WORN) {
        list_below(side->wearable, kind, list);
    } else if (kind == DIFF_ACCESSORY) {
        list_below(side->accessory, kind, list);
    } else if (side->species) {
        JSON_FOR_EACH (species, side->species) {
            buffer_append(list, &(Subject){.kind = kind, .name = species->key}, sizeof(Subject));
        }
    }
}

static Subjects note_reach(const Review *review, DiffKind kind) {
    Subjects subjects = subjects_in(&review->subjects[kind]);
    for (Subject *subject = subjects.items; subject < subjects.items + subjects.count; subject++) {
        subject->reach =
            kind == DIFF_SPECIES ? BY_ART | BY_CODE : reach_of(review->trees, &review->reach, subject->name);
    }
    return subjects;
}

static bool sample_unreached(Review *review, Subjects subjects, bool *differs, lk_error *error) {
    bool done = true;
    for (size_t i = 0, unreached = 0; done && !*differs && i < subjects.count; i++) {
        if (!subjects.items[i].reach && unreached++ % SAMPLE_STEP == 0) {
            done = compare(review, &subjects.items[i], differs, error);
        }
    }
    return done;
}

/* Leaves out those that were compared before. */
static bool compare_subjects(Review *review, Subjects subjects, bool takes_all, lk_error *error) {
    Report *report = review->report;
    for (size_t i = 0; i < subjects.count; i++) {
        review->total += !subjects.items[i].is_compared && (takes_all || subjects.items[i].reach);
    }
    bool done = true;
    for (Subject *subject = subjects.items; done && subject < subjects.items + subjects.count; subject++) {
        if (!subject->is_compared && (takes_all || subject->reach)) {
            done = compare(review, subject, NULL, error);
            subject->is_compared = true;
            report->types_compared += subject->kind == DIFF_TYPE;
            review->done++;
            if (report->options.progress) {
                report->options.progress(report->options.user, review->done, review->total);
            }
        }
    }
    return done;
}

static bool compare_kind(Review *review, DiffKind kind, lk_error *error) {
    Buffer *list = &review->subjects[kind];
    for (int side = 0; side < SIDES; side++) {
        list_side(&review->sides[side], kind, list);
    }
    if (!buffer_finish(list, error)) {
        return false;
    }
    settle(list);
    Subjects subjects = note_reach(review, kind);
    review->report->type_count += kind == DIFF_TYPE ? subjects.count : 0;
    /* A new body would make every worn item differ, and the species show it once. */
    bool samples = kind != DIFF_WORN || pictures_equal(review->bare[BEFORE], review->bare[AFTER]);
    bool takes_all = review->report->options.all_types || (samples && review->reach.is_unbounded);
    return (!samples || sample_unreached(review, subjects, &takes_all, error)) &&
           compare_subjects(review, subjects, takes_all, error);
}

/* Any mob may be of a species that differs, and nothing in its own code need say so. */
static bool compare_species(Review *review, lk_error *error) {
    bool done = compare_kind(review, DIFF_SPECIES, error);
    for (int side = 0; review->report->last_of[DIFF_SPECIES] && side < SIDES; side++) {
        DM_FOR_EACH_TYPE (type, dm_type(review->trees[side], "/mob")) {
            review->reach.causes[side][type->order] |= BY_ART | BY_CODE;
        }
    }
    return done;
}

/* A type may draw another that differs, as a belt draws its tools, and may itself be drawn by a third. */
static bool compare_holders(Review *review, lk_error *error) {
    bool done = true;
    for (size_t followed = 0; done && followed < review->report->total;) {
        followed = review->report->total;
        done = reach_follow(review->trees, review->report, &review->reach, error) &&
               compare_subjects(review, note_reach(review, DIFF_TYPE), false, error);
    }
    return done;
}

static bool leaves_some_out(const Review *review) {
    for (int kind = 0; kind < DIFF_KINDS; kind++) {
        Subjects subjects = subjects_in(&review->subjects[kind]);
        for (size_t i = 0; i < subjects.count; i++) {
            if (!subjects.items[i].is_compared) {
                return true;
            }
        }
    }
    return false;
}

/* ---- The two games ---- */

static bool bring_wearers(Review *review) {
    for (int i = 0; i < SIDES; i++) {
        Side *side = &review->sides[i];
        if (!side_bring_wearer(side)) {
            return false;
        }
        /* A type that cannot be worn leaves the wearer as it is. */
        SubjectPicture bare;
        side_draw(side, &(Subject){.kind = DIFF_WORN, .name = "/obj"}, &bare);
        review->bare[i] = bare.picture;
        buffer_free(&bare.title);
    }
    /* On a new body, every accessory would differ. */
    review->sides[BEFORE].wears_accessories = review->sides[AFTER].wears_accessories =
        review->bare[BEFORE] && pictures_equal(review->bare[BEFORE], review->bare[AFTER]);
    return true;
}

static bool compare_games(Review *review, lk_error *error) {
    bool has_started = true;
    for (int i = 0; i < SIDES; i++) {
        const lk_error *failure = &review->sides[i].spawner.start_failure;
        if (!side_start(&review->sides[i], error)) {
            return false;
        }
        if (has_started && failure->status != LK_OK) {
            report_warn(review->report,
                        "the %s game did not start, so only declared appearances are compared: %s",
                        side_names[i], failure->message);
            review->report->shortfall = "A game did not start, so only declared appearances were compared.";
            review->sides[!i].spawner.start_failure = *failure;
            has_started = false;
        }
    }
    return (!has_started || compare_species(review, error)) && compare_kind(review, DIFF_TYPE, error) &&
           (!has_started || !bring_wearers(review) || compare_kind(review, DIFF_WORN, error)) &&
           (!has_started || compare_kind(review, DIFF_ACCESSORY, error)) && compare_holders(review, error);
}

static bool review_games(Review *review, const char *const checkouts[SIDES], const ChangedFiles *files,
                         lk_error *error) {
    const lk_diff_options *options = &review->report->options;
    for (int side = 0; side < SIDES; side++) {
        lk_error failure;
        if (!side_open(&review->sides[side], checkouts[side], options->allows_adult_content, &failure)) {
            report_warn(review->report, "only states are compared, since the %s game cannot be read: %s",
                        side_names[side], failure.message);
            review->report->shortfall = "A game's code could not be read, so only DMIs were compared.";
            return failure.status != LK_ERROR_MEMORY || FAIL_MEMORY(error);
        }
        review->trees[side] = review->sides[side].tree;
    }
    if (!reach_find(review->trees, files, review->report, &review->reach, error)) {
        return false;
    }
    review->causes = (files->art.size ? BY_ART : 0) | (review->reach.code_differs ? BY_CODE : 0);
    return (!review->causes && !options->all_types) || compare_games(review, error);
}

static bool holds_no_game(const char *path) {
    Checkout checkout;
    lk_error failure;
    return !checkout_find(path, &checkout, &failure) && failure.status == LK_ERROR_NOT_FOUND;
}

bool diff_types(Report *report, const char *const checkouts[SIDES], const ChangedFiles *files,
                lk_error *error) {
    if ((!files->art.size && !files->has_code && !report->options.all_types) ||
        (holds_no_game(checkouts[BEFORE]) && holds_no_game(checkouts[AFTER]))) {
        return true;
    }
    Review review = {.report = report};
    bool done = review_games(&review, checkouts, files, error);
    report->is_partial = leaves_some_out(&review);
    for (int side = 0; side < SIDES; side++) {
        lk_picture_free(review.bare[side]);
        side_close(&review.sides[side]);
    }
    for (int kind = 0; kind < DIFF_KINDS; kind++) {
        buffer_free(&review.subjects[kind]);
    }
    reach_free(&review.reach);
    return done;
}
