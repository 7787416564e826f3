/* golden review: showing each difference, and asking whether to accept it. Answers are lines, so
 * that a screen reader or a script can give them too. */
#include "cmd/commands/golden/verbs.h"

#include "cmd/commands/golden/stale.h"
#include "cmd/job/fit.h"
#include "cmd/os/descriptor.h"
#include "cmd/os/output.h"
#include "cmd/os/progress.h"
#include "cmd/os/terminal.h"
#include "formats/text.h"
#include "render/base/fixed.h"

#include <ctype.h>
#include <unistd.h>

enum { ROWS_OF_TEXT = 8 };

typedef struct reviewing {
    hx_golden_run *run;
    hx_output *output;
    hx_desk desk;
    size_t accepted, rejected, failed;
    bool has_quit;
} reviewing;

typedef enum answer { ANSWER_YES, ANSWER_NO, ANSWER_QUIT, ANSWER_FLIP } answer;

/* Only these words count, so that a slip accepts nothing. The end of the input quits. */
static hx_status ask(reviewing *review, const char *question, answer *given, hx_error *err)
{
    static const char *const words[] = {"y", "n", "q", "yes", "no", "quit", NULL};
    HX_TRY(hx_output_write(review->output, question, strlen(question), err));
    HX_TRY(hx_output_flush(review->output, err));
    char word[8] = "", letter = 0;
    size_t length = 0;
    while (hx_read_some(STDIN_FILENO, &letter, 1) == 1 && letter != '\n') {
        if (isspace((unsigned char)letter) == 0 && length < sizeof word - 1) {
            word[length++] = (char)tolower((unsigned char)letter);
        }
    }
    const int32_t found = hx_find_word(words, word);
    *given = found >= 0 ? (answer)(found % 3) : letter == '\n' ? ANSWER_FLIP : ANSWER_QUIT;
    review->has_quit = *given == ANSWER_QUIT;
    review->accepted += *given == ANSWER_YES;
    review->rejected += *given == ANSWER_NO || *given == ANSWER_QUIT;
    const bool was_echoed = letter == '\n' && isatty(STDIN_FILENO) != 0;
    return was_echoed ? HX_OK : hx_output_write(review->output, "\n", 1, err);
}

/* As much of a frame as the window holds, around what changed. */
static hx_status crop(const hx_frame *frame, const hx_cell_changes *changes, int terminal,
                      hx_frame **part, hx_error *err)
{
    int32_t columns = frame->columns, rows = frame->rows;
    if (terminal >= 0 && hx_terminal_window(terminal, &columns, &rows)) {
        columns = hx_min(columns, frame->columns);
        rows = hx_clamp(rows - ROWS_OF_TEXT, 1, frame->rows);
    }
    const bool is_located = changes->different > 0 && frame->bitmap.pixels == NULL;
    const int32_t across = is_located ? changes->left + changes->right : frame->columns;
    const int32_t down = is_located ? changes->top + changes->bottom : frame->rows;
    HX_TRY(hx_frame_create(NULL, columns, rows, part, err));
    hx_fit_part(*part, frame, across, down);
    return HX_OK;
}

static hx_status show_picture(const reviewing *review, const hx_trial *trial, size_t picture,
                              hx_error *err)
{
    const hx_frame *frame = trial->pictures[picture];
    hx_frame *part = NULL;
    hx_ansi *ansi = NULL;
    HX_TRY(crop(frame, &trial->diff.cells, hx_output_terminal(review->output), &part, err));
    hx_status status = hx_ansi_create(part->columns, part->rows, &ansi, err);
    if (status == HX_OK) {
        const hx_bytes rows = hx_ansi_still(ansi, part);
        status = hx_output_write(review->output, rows.data, rows.size, err);
    }
    const bool is_whole = part->columns == frame->columns && part->rows == frame->rows;
    hx_ansi_destroy(ansi);
    hx_frame_destroy(part);
    HX_TRY(status);
    return hx_output_say(review->output, err, "[%s%s] %s", hx_trial_picture_names[picture],
                         is_whole ? "" : ", cut to the window", trial->chosen->written->name);
}

/* On a terminal each picture takes the place of the last, so that flipping blinks the change. */
static hx_status show(const reviewing *review, const hx_trial *trial, const hx_finding *finding,
                      size_t picture, hx_error *err)
{
    static const char clear[] = "\033[H\033[J";
    const bool is_terminal = hx_output_terminal(review->output) >= 0;
    HX_TRY(hx_output_write(review->output, clear, is_terminal ? strlen(clear) : 0, err));
    HX_TRY(show_picture(review, trial, picture, err));
    HX_TRY(hx_output_say(review->output, err, "  - %s", finding->message));
    for (size_t i = 0; i < finding->evidence.notes.count && (!is_terminal || i < 2); i++) {
        HX_TRY(hx_output_say(review->output, err, "  - %s", finding->evidence.notes.items[i]));
    }
    return HX_OK;
}

static hx_status decide(reviewing *review, const hx_trial *trial, hx_bytes golden, hx_error *err)
{
    hx_case result = hx_trial_result(trial);
    hx_status status = result.starved ? hx_fail_memory(err) : HX_OK;
    answer given = ANSWER_FLIP;
    for (size_t picture = 1; status == HX_OK && given == ANSWER_FLIP; picture = (picture + 2) % 3) {
        if (trial->pictures[picture] == NULL) {
            continue;
        }
        status = show(review, trial, &result.findings.items[0], picture, err);
        if (status == HX_OK) {
            status = ask(review, "Accept? y, n, q to quit, or Enter for the next picture: ", &given,
                         err);
        }
    }
    hx_case_release(&result);
    return status == HX_OK && given == ANSWER_YES ? hx_output_save(trial->path.text, golden, err)
                                                  : status;
}

static hx_status review_case(reviewing *review, const hx_chosen_case *chosen, hx_error *err)
{
    hx_trial trial;
    hx_buffer golden = {0};
    hx_status status = HX_OK;
    hx_trial_hold(review->run, &review->desk, chosen, &trial);
    if (trial.standing >= HX_GOLDEN_DIFFERS) {
        if (hx_trial_golden(&trial, &review->desk, &golden, err) == HX_OK) {
            status = decide(review, &trial, hx_buffer_bytes(&golden), err);
        } else {
            review->failed++;
            hx_say("%s: %s", chosen->written->name, err->message);
        }
    }
    hx_buffer_release(&golden);
    hx_trial_release(&trial);
    return status;
}

static hx_status review_stale(void *context, const char *name, const char *path, hx_error *err)
{
    reviewing *review = context;
    answer given = ANSWER_FLIP;
    while (given == ANSWER_FLIP && !review->has_quit &&
           hx_is_selected(review->run->options, name)) {
        HX_TRY(hx_output_say(review->output, err, "[stale] %s is no longer in the suite", name));
        HX_TRY(ask(review, "Remove its golden? y, n, or q to quit: ", &given, err));
    }
    return given == ANSWER_YES ? hx_remove_stale(path, err) : HX_OK;
}

static hx_status review_all(reviewing *review, hx_error *err)
{
    hx_golden_run *run = review->run;
    HX_TRY(hx_claim_and_open(&run->claims, "-", "the review", &review->output, err));
    hx_progress progress = hx_progress_begin("cases", run->chosen.count);
    for (size_t i = 0; i < run->chosen.count && !review->has_quit; i++) {
        hx_progress_update(&progress, i);
        HX_TRY(review_case(review, &run->chosen.items[i], err));
    }
    hx_progress_erase();
    if (review->failed == 0 && !review->has_quit) {
        HX_TRY(hx_visit_prunable(run, review_stale, review, err));
    }
    HX_TRY(hx_output_say(review->output, err, "%zu accepted, %zu not accepted%s", review->accepted,
                         review->rejected,
                         review->has_quit ? "; the rest were not looked at" : ""));
    if (review->failed > 0) {
        hx_say("%zu could not be reviewed; `hexrender golden check` says why", review->failed);
    }
    return hx_output_commit(review->output, err);
}

hx_status hx_golden_review(hx_golden_run *run, hx_exit *result, hx_error *err)
{
    reviewing review = {.run = run};
    const hx_status status = review_all(&review, err);
    hx_desk_release(&review.desk);
    hx_output_destroy(review.output);
    *result = review.failed > 0     ? HX_EXIT_ERROR
              : review.rejected > 0 ? HX_EXIT_FAILED
                                    : HX_EXIT_SUCCESS;
    return status;
}
