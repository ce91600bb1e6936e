/* A decimal's first 32 digits, filled out with zeros, make four groups of eight. The first group
 * times the head of a power of ten is exact, and all the rest is small beside it. So if the sum
 * rounds alike with that rest a little lower and a little higher, it is correctly rounded. */
#include "scan/numbers_avx2.h"

#ifdef HAVE_VECTOR_NUMBERS
#include "base/powers.h"
#include "base/wide.h"

#include <immintrin.h>

enum { WAYS = 4, WIDTH = 32 };

/* From the quickest to read. */
typedef enum {
    NOTATION_BARE,       /* 0.25 */
    NOTATION_WHOLE,      /* 125 */
    NOTATION_SIGNED,     /* -1.5, before a CR or not, as are the rest */
    NOTATION_SCIENTIFIC, /* -1.25e-03 */
    NOTATION_ANY,        /* -12.5e-03 */
} Notation;

/* Where the point always comes second, it stays among the digits as a zero with no place value. */
static bool keeps_point(Notation notation) {
    return notation != NOTATION_WHOLE && notation != NOTATION_ANY;
}

typedef struct {
    __m256i digits[WAYS];
    const Power *powers[WAYS]; /* of the first group */
    uint64_t signs[WAYS];
} Decimals;

WIDE ALWAYS_INLINE __m256i load(const void *bytes) {
    return _mm256_loadu_si256(bytes);
}

WIDE ALWAYS_INLINE __m256i first_bytes(size_t count) {
    return load(CACHE_MASKS + CACHE_LONGEST - count);
}

/* `usual` in every byte, but for the first two. */
WIDE ALWAYS_INLINE __m256i starting_with(char first, char second, short usual) {
    return _mm256_insert_epi16(_mm256_set1_epi16(usual), (short)(second << 8 | first), 0);
}

/* Takes an ending such as "e-05" off `*size`, and returns its value or 0. */
WIDE ALWAYS_INLINE int take_exponent(const char *start, size_t *size) {
    uint32_t ending;
    memcpy(&ending, start + MAX(*size, 4) - 4, sizeof ending);
    ending |= 'e' ^ 'E';
    /* A '-' is a '+' with an excess of 2. */
    const uint32_t excess = ending - ('0' << 24 | '0' << 16 | '+' << 8 | 'e');
    const uint32_t found = -(uint32_t)!((excess | (excess + 0x06060000)) & 0xF0F0FDFF);
    *size -= 4 & found;
    return (int)((excess >> 16) * (10 << 8 | 1) >> 8 & 0xFF & found) * (1 - (int)(excess >> 8 & 2));
}

/* Signs and exponents come at random, so only a misfit branches. */
WIDE ALWAYS_INLINE bool take(Notation notation, Decimals *decimals, size_t way, const char *start,
                             size_t size, const Power *powers) {
    if (notation >= NOTATION_SIGNED) {
        const size_t negative = (*start == '-') & (size > 0);
        decimals->signs[way] = (uint64_t)negative << 63;
        size -= negative + (size && start[size - 1] == '\r');
        start += negative;
    }
    const int exponent = notation >= NOTATION_SCIENTIFIC ? take_exponent(start, &size) : 0;
    if (RARELY(size - 1 >= WIDTH))
        return false;
    if (notation == NOTATION_WHOLE) {
        decimals->digits[way] = (load(start) ^ _mm256_set1_epi8('0')) & first_bytes(size);
        decimals->powers[way] = &powers[(int)size - 8];
        return true;
    }
    if (keeps_point(notation)) {
        decimals->digits[way] =
            (load(start) ^ starting_with('0', '.', '0' * 0x101)) & first_bytes(size);
        decimals->powers[way] = &powers[exponent - 6];
        return true;
    }
    const size_t point = _tzcnt_u32(
        (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(start), _mm256_set1_epi8('.'))));
    const size_t whole = MIN(point, size), count = size - (point < size);
    decimals->digits[way] = (_mm256_blendv_epi8(load(start + 1), load(start), first_bytes(whole)) ^
                             _mm256_set1_epi8('0')) &
                            first_bytes(count);
    decimals->powers[way] = &powers[exponent + (int)whole - 8];
    return count;
}

/* Two decimals' groups: the first two of each, and in the upper half the last two. */
WIDE ALWAYS_INLINE __m256 groups_of(Notation notation, __m256i a, __m256i b) {
    const __m256i by_ten = starting_with(keeps_point(notation) ? 1 : 10, 1, 1 << 8 | 10),
                  by_hundred = _mm256_set1_epi32(1 << 16 | 100);
    const __m256i fours =
        _mm256_packus_epi32(_mm256_madd_epi16(_mm256_maddubs_epi16(a, by_ten), by_hundred),
                            _mm256_madd_epi16(_mm256_maddubs_epi16(b, by_ten), by_hundred));
    return _mm256_castsi256_ps(_mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10000)));
}

WIDE ALWAYS_INLINE __m256d as_doubles(__m128 groups) {
    return _mm256_cvtepi32_pd(_mm_castps_si128(groups));
}

WIDE ALWAYS_INLINE bool convert(Notation notation, const Decimals *decimals, double *numbers) {
    const __m256i *const digits = decimals->digits;
    const __m256i highest = _mm256_max_epu8(_mm256_max_epu8(digits[0], digits[1]),
                                            _mm256_max_epu8(digits[2], digits[3]));
    const __m256i excess =
        _mm256_subs_epu8(highest, starting_with(9, keeps_point(notation) ? 0 : 9, 9 * 0x101));
    const __m256 front = groups_of(notation, digits[0], digits[1]),
                 back = groups_of(notation, digits[2], digits[3]);
    const __m256 even = _mm256_shuffle_ps(front, back, 0x88),
                 odd = _mm256_shuffle_ps(front, back, 0xDD);
    const __m256d first = as_doubles(_mm256_castps256_ps128(even));
    const __m256d fraction = as_doubles(_mm256_castps256_ps128(odd)) * 1e-8 +
                             (as_doubles(_mm256_extractf128_ps(even, 1)) * 1e-16 +
                              as_doubles(_mm256_extractf128_ps(odd, 1)) * 1e-24);

    const Power *const *const powers = decimals->powers;
    const __m256d head = {powers[0]->head, powers[1]->head, powers[2]->head, powers[3]->head};
    const __m256d tail = {powers[0]->tail, powers[1]->tail, powers[2]->tail, powers[3]->tail};
    const __m256d exact = first * head, rest = first * tail + fraction * (head + tail);
    const __m256d low = exact + rest * (1 - 0x1p-49), high = exact + rest * (1 + 0x1p-49);
    const uint64_t *const signs = decimals->signs;
    const __m256d sign = {double_of(signs[0]), double_of(signs[1]), double_of(signs[2]),
                          double_of(signs[3])};
    _mm256_storeu_pd(numbers, _mm256_or_pd(low, sign));
    const __m256i doubts = excess | (_mm256_castpd_si256(low) ^ _mm256_castpd_si256(high));
    return _mm256_testz_si256(doubts, doubts);
}

/* Returns how many rows it read before the first four that did not all succeed. */
WIDE ALWAYS_INLINE size_t parse_as(Notation notation, Column column, size_t count,
                                   double *restrict numbers) {
    const Power *const powers = powers_of_ten();
    const ptrdiff_t to_end = column.ends - column.starts;
    const Cut *start = column.starts;
    size_t row = 0;
    for (; row + WAYS <= count; row += WAYS) {
        Decimals decimals = {};
        UNROLL for (size_t way = 0; way < WAYS; way++, start += column.stride) {
            if (!take(notation, &decimals, way, column.text + *start,
                      (size_t)start[to_end] - *start - 1, powers))
                return row;
        }
        if (RARELY(!convert(notation, &decimals, numbers + row)))
            break;
    }
    return row;
}

WIDE static size_t parse_from(Notation notation, Column column, size_t row, size_t count,
                              double *numbers) {
    column.starts += row * column.stride;
    column.ends += row * column.stride;
    switch (notation) {
    case NOTATION_BARE:
        return row + parse_as(NOTATION_BARE, column, count - row, numbers + row);
    case NOTATION_WHOLE:
        return row + parse_as(NOTATION_WHOLE, column, count - row, numbers + row);
    case NOTATION_SIGNED:
        return row + parse_as(NOTATION_SIGNED, column, count - row, numbers + row);
    case NOTATION_SCIENTIFIC:
        return row + parse_as(NOTATION_SCIENTIFIC, column, count - row, numbers + row);
    default:
        return row + parse_as(NOTATION_ANY, column, count - row, numbers + row);
    }
}

/* A notation that keeps failing gives way to the next, and the last to the general code. */
WIDE bool numbers_parse_avx2(Column column, size_t count, double *numbers,
                             bool (*parse_rows)(Column column, size_t first, size_t end,
                                                double *numbers)) {
    bool all = true;
    size_t row = 0;
    for (Notation notation = NOTATION_BARE; notation <= NOTATION_ANY; notation++)
        for (size_t first = row, failures = 0;
             failures <= (row - first) / 16 + (notation == NOTATION_ANY); failures++) {
            row = parse_from(notation, column, row, count, numbers);
            const size_t end = MIN(row + WAYS, count);
            all &= parse_rows(column, row, end, numbers);
            if ((row = end) == count)
                return all;
        }
    return parse_rows(column, row, count, numbers) && all;
}
#endif
