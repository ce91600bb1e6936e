/* Layout: how one input is to be read, decided once from its opening lines and the options. */
#ifndef CMX_DETECT_SCHEMA_H
#define CMX_DETECT_SCHEMA_H

#include "base/arena.h"
#include "base/label.h"
#include "detect/task.h"
#include "scan/dialect.h"

typedef enum { HEADER_GUESSED, HEADER_PRESENT, HEADER_ABSENT } HeaderRule;

/* With --truth, each file holds half of a record. */
typedef enum { PART_WHOLE, PART_TRUTH, PART_REST } Part;

typedef struct {
    Text fields[ROLE_PROBS + 1]; /* as the user gave them, or empty */
    char separator;              /* or 0 */
    HeaderRule header;
    TaskId kind;
    Part part;
    Texts classes;
    Folding folding;
    Texts truths; /* for PART_REST: those that open the other file */
} SchemaOptions;

typedef struct {
    bool used;
    ptrdiff_t index; /* from 0, or negative from the end */
    Text name;       /* in the header, or a JSON path, or empty */
    Text label;      /* the class of a probability */
} Pick;

typedef LIST(Pick) Picks;

/* How the truth and the prediction were told apart. */
typedef enum { ORDER_GIVEN, ORDER_ASSUMED, ORDER_KNOWN_NAMES } Order;

typedef struct {
    Dialect dialect;
    Picks picks; /* by role */
    TaskId kind;
    Part part;
    Order order;
    size_t width;       /* fields in a record */
    bool extra_is_fine; /* records may have any number from `least_width` up */
    size_t least_width;
    bool has_header;
    bool truth_is_numeric; /* in the opening lines */
    size_t start;          /* bytes before the first record */
    size_t title_lines;    /* skipped above the header */
    Text unseen_path;      /* a chosen JSON path that the opening lines lack */
    Text family;           /* the JSON array or object whose members are the --probs */
    bool probs_by_position;
    Texts truths; /* those of the opening lines */
    Text advice;  /* for a note, or empty */
    Arena arena;
} Layout;

typedef enum { LAYOUT_FOUND, LAYOUT_NO_RECORDS, LAYOUT_UNCLEAR } LayoutOutcome;

/* `opening` is whole lines, followed by PADDING. If unclear, `why` says "cause; remedy". The layout
 * is to be freed in any case. */
LayoutOutcome layout_decide(Layout *layout, Text opening, const SchemaOptions *request,
                            Buffer *why);
void layout_free(Layout *layout);

/* Whether a record reads the same under both. */
bool layout_equal(const Layout *a, const Layout *b);

#endif
