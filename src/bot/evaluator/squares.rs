//! The weighted sum of squares that turns a view into a score.

use super::network::{ONE, Row};

/// Each value is first cut to the range from zero to [`ONE`].
#[inline(always)]
pub(super) fn weighted_squares(values: &Row, weights: &Row) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if crate::engine::cpu::is_modern() {
        // SAFETY: a modern processor has AVX2.
        #[allow(unsafe_code)]
        return unsafe { with_avx2(values, weights) };
    }
    values.iter().zip(weights).fold(0, |sum: i32, (&value, &weight)| {
        // In this order it compiles to one multiplication and one multiply-add of vectors.
        let value = value.clamp(0, ONE);
        sum.wrapping_add(i32::from(value.wrapping_mul(weight)).wrapping_mul(value.into()))
    })
}

/// Left to itself, the compiler fills only half of each vector.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn with_avx2(values: &Row, weights: &Row) -> i32 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ONE));
    let mut sums = zero;
    for (values, weights) in values.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
        let values = _mm256_min_epi16(_mm256_max_epi16(cast(*values), zero), one);
        let weighted = _mm256_mullo_epi16(values, cast(*weights));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighted, values));
    }
    cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
}
