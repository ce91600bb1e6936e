/* A decimal's first 32 digits, filled out with zeros, make four groups of eight. The first group
 * times the head of a power of ten is exact, and all the rest is small beside it. So if the sum
 * rounds alike with that rest a little lower and a little higher, it is correctly rounded. */
#include "read/number_avx2.h"

#ifdef HAVE_VECTOR_NUMBERS
#include "base/powers.h"
#include "base/wide.h"

#include <immintrin.h>

enum { WAYS = 4, MOST_DIGITS = 32, GROUP_DIGITS = 8 };

typedef struct {
    __m256i digits[WAYS];
    const Power *powers[WAYS]; /* of the first group */
    uint64_t signs[WAYS];
    size_t misfit; /* nonzero if one has a shape that cannot be read here */
} Decimals;

WIDE ALWAYS_INLINE __m256i load(const void *bytes) {
    return _mm256_loadu_si256(bytes);
}

WIDE ALWAYS_INLINE __m256i first_bytes(size_t count) {
    return load(MEMO_MASKS + MEMO_LONGEST - count);
}

/* `count` digits, the first `whole` of which come before a point. */
WIDE ALWAYS_INLINE __m256i digits_at(const char *at, size_t whole, size_t count) {
    const __m256i joined = _mm256_blendv_epi8(load(at + 1), load(at), first_bytes(whole));
    return _mm256_and_si256(_mm256_xor_si256(joined, _mm256_set1_epi8('0')),
                            first_bytes((count - 1) % MOST_DIGITS + 1));
}

/* Like 0.25: one digit, a point, and more digits. */
WIDE ALWAYS_INLINE void take_bare(Decimals *decimals, size_t way, Text text, const Power *powers) {
    decimals->digits[way] = digits_at(text.bytes, 1, text.size - 1);
    decimals->powers[way] = &powers[1 - GROUP_DIGITS];
    decimals->misfit |= (text.size - 2) / MOST_DIGITS | (text.bytes[1] != '.');
}

/* Like -12.5e-03, before a CR or not. Signs and exponents come at random, so nothing branches. */
WIDE ALWAYS_INLINE void take_dressed(Decimals *decimals, size_t way, Text text,
                                     const Power *powers) {
    const size_t negative = text.bytes[0] == '-';
    const char *const start = text.bytes + negative;
    size_t size = (text.size - negative) % (2 * MOST_DIGITS);
    size -= start[size - (size > 0)] == '\r' && size > 0;

    const uint32_t tail = (uint32_t)load_word(start + (size > 4 ? size - 4 : 0));
    const uint32_t tens = (tail >> 16 & 0xFF) - '0', ones = (tail >> 24) - '0';
    const uint32_t minus = (tail & 0xFFDF) == ('-' << 8 | 'E'),
                   plus = (tail & 0xFFDF) == ('+' << 8 | 'E');
    const uint32_t has_exponent = (minus | plus) & (size > 4) & (tens < 10) & (ones < 10);
    const int exponent = (int)((10 * tens + ones) & -has_exponent) * (1 - 2 * (int)minus);
    size -= 4 * has_exponent;

    const uint32_t points =
        (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(start), _mm256_set1_epi8('.')));
    const size_t point = _tzcnt_u32(points), whole = MIN(point, size);
    const size_t count = size - (point < size);
    decimals->digits[way] = digits_at(start, whole, count);
    decimals->powers[way] = &powers[exponent + (int)whole - GROUP_DIGITS];
    decimals->signs[way] = (uint64_t)negative << 63;
    decimals->misfit |= ((count - 1) | size | text.size) / MOST_DIGITS;
}

/* Two decimals' groups: the first two of each, and in the upper half the last two. */
WIDE ALWAYS_INLINE __m256 groups_of(__m256i a, __m256i b) {
    const __m256i by_ten = _mm256_set1_epi16(1 << 8 | 10),
                  by_hundred = _mm256_set1_epi32(1 << 16 | 100);
    const __m256i fours =
        _mm256_packus_epi32(_mm256_madd_epi16(_mm256_maddubs_epi16(a, by_ten), by_hundred),
                            _mm256_madd_epi16(_mm256_maddubs_epi16(b, by_ten), by_hundred));
    return _mm256_castsi256_ps(_mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10000)));
}

WIDE ALWAYS_INLINE __m256d as_doubles(__m128 groups) {
    return _mm256_cvtepi32_pd(_mm_castps_si128(groups));
}

WIDE ALWAYS_INLINE bool convert(const Decimals *decimals, double *numbers) {
    const __m256i *const digits = decimals->digits;
    const __m256i highest = _mm256_max_epu8(_mm256_max_epu8(digits[0], digits[1]),
                                            _mm256_max_epu8(digits[2], digits[3]));
    const __m256i excess = _mm256_subs_epu8(highest, _mm256_set1_epi8(9));
    const __m256 front = groups_of(digits[0], digits[1]), back = groups_of(digits[2], digits[3]);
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
    const __m256d unsure = _mm256_cmp_pd(low, high, _CMP_NEQ_OQ);
    const bool fits = !decimals->misfit && _mm256_testz_si256(excess, excess);
    _mm256_storeu_pd(numbers,
                     fits ? _mm256_or_pd(_mm256_or_pd(low, sign), unsure) : _mm256_set1_pd(NAN));
    return fits && !_mm256_movemask_pd(unsure);
}

/* Returns the first row of the first four that did not all succeed, or `end`. */
WIDE ALWAYS_INLINE size_t parse_while(bool dressed, Column column, size_t row, size_t end,
                                      const Power *powers, double *numbers) {
    for (; row < end; row += WAYS) {
        Decimals decimals = {0};
        UNROLL for (size_t way = 0; way < WAYS; way++) {
            (dressed ? take_dressed : take_bare)(&decimals, way, column_field(column, row + way),
                                                 powers);
        }
        if (RARELY(!convert(&decimals, numbers + row)))
            break;
    }
    return row;
}

WIDE bool numbers_parse_avx2(Column column, size_t count, double *numbers) {
    const Power *const powers = powers_of_ten();
    const size_t end = count / WAYS * WAYS;
    bool all = true;
    /* The bare way is quicker, and is tried again for as long as it gets somewhere. */
    for (size_t row = 0, failures = 0; row < end;) {
        const bool dressed = failures > 1 + row / 64;
        row = dressed ? row : parse_while(false, column, row, end, powers, numbers);
        const size_t stop = dressed ? end : MIN(row + WAYS, end);
        row = parse_while(true, column, row, stop, powers, numbers);
        all &= row == stop;
        row += row == stop ? 0 : WAYS;
        failures++;
    }
    for (size_t row = end; row < count; row++)
        numbers[row] = NAN;
    return all && end == count;
}
#endif
