//! Finds the few cells that would decide a map: codes for missing values, such as -9999, and wild values, such as a
//! number typed without its decimal point. Both lie beyond a wide gap at one end of their column.

use crate::numeric::matrix::Matrix;
use crate::numeric::order::widen;
use crate::numeric::task::work;

/// With fewer values, a wide gap can arise by chance, or be real: an elephant among a dozen mammals.
const LEAST_VALUES: usize = 20;
/// A gap is wide if it is this many times the range of the other values.
const WIDE_GAP: f64 = 3.0;
/// Skewed measurements, such as incomes, have wide gaps of their own. There a gap must be this many times the range.
const WIDE_GAP_IN_A_TAIL: f64 = 100.0;
/// A column has a long tail if its range is more than this many interquartile ranges. A Gaussian's is about 5.
const LONG_TAIL: f64 = 10.0;
/// A column of flags or ratings has gaps between all its values, so it needs more different values than this.
const MOST_LEVELS: usize = 3;
/// The limits of the integer types, which instruments write where they have no value.
const FILL_VALUES: [f64; 6] = [-32768.0, -32767.0, 32767.0, 65535.0, -2147483648.0, 2147483647.0];

/// What should count as missing in one feature.
#[derive(Clone, Default)]
pub struct Strays {
    pub codes: Vec<f64>,
    /// Wild values lie below the first limit or above the second.
    pub limits: [Option<f64>; 2],
}

/// Returns the strays of each feature. Only the features that are `measured` can have any.
pub async fn find(values: &Matrix, measured: &[bool]) -> Vec<Strays> {
    let ranges = ranges(values).await;
    let mut found = vec![Strays::default(); values.cols()];
    for at in features_with_a_gap(values, &ranges).await.into_iter().filter(|&at| measured[at]) {
        found[at] = strays(&values.sorted_column(at).await);
    }
    // A code that is plain in one column also counts where it merely lies apart at the end of another.
    let codes: Vec<f64> =
        found.iter().flat_map(|strays| strays.codes.clone()).filter(|&code| code != 0.0).collect();
    for at in (0..values.cols()).filter(|&at| measured[at]) {
        for code in ranges[at].into_iter().filter(|end| codes.contains(end)) {
            if !found[at].codes.contains(&code) && lies_apart(code, &values.sorted_column(at).await) {
                found[at].codes.push(code);
            }
        }
    }
    found
}

async fn ranges(values: &Matrix) -> Vec<[f64; 2]> {
    let mut ranges = vec![[f64::INFINITY, f64::NEG_INFINITY]; values.cols()];
    for row in values.iter() {
        widen(&mut ranges, row);
        work(4 * row.len()).await;
    }
    ranges
}

/// Sorting every column of a large table would be slow, so a coarse histogram first finds those with an empty
/// stretch, and those that end in a well-known code.
async fn features_with_a_gap(values: &Matrix, ranges: &[[f64; 2]]) -> Vec<usize> {
    const BINS: u32 = 32;
    const EMPTY_STRETCH: u64 = 0xff;
    let mut filled = vec![0u64; values.cols()];
    for row in values.iter() {
        for (at, value) in row.iter().enumerate() {
            let [low, high] = ranges[at];
            filled[at] |= 1 << ((f64::from(BINS) * (value - low) / (high - low)) as u32).min(BINS - 1);
        }
        work(8 * row.len()).await;
    }
    let has_gap = |bins: u64| (0..BINS - 8).any(|shift| bins & (EMPTY_STRETCH << shift) == 0);
    (0..values.cols())
        .filter(|&at| has_gap(filled[at]) || ranges[at].into_iter().any(is_well_known))
        .collect()
}

/// Such as -99, 999, -9999.9 or -32768.
fn is_well_known(value: f64) -> bool {
    let is_nines = value.abs() >= 99.0 && value.to_string().chars().all(|c| "-9.".contains(c));
    is_nines || FILL_VALUES.contains(&value)
}

fn strays(sorted: &[f64]) -> Strays {
    let mut strays = Strays::default();
    let mut rest = sorted;
    while let Some((code, others)) = outermost_code(rest) {
        strays.codes.push(code);
        rest = others;
    }
    if rest.len() < LEAST_VALUES {
        return strays;
    }
    // Wild values can lie at both ends, so the core leaves out as many at each end as could be wild.
    let most = (rest.len() / 50).clamp(3, 50);
    let count = rest.len();
    for wild in (1..=most).rev() {
        let core = &rest[most..count - wild];
        if strays.limits[1].is_none() && is_wide(rest[count - wild] - core[core.len() - 1], core) {
            strays.limits[1] = Some(core[core.len() - 1] + 2.0 * range(core));
        }
        let core = &rest[wild..count - most];
        if strays.limits[0].is_none() && is_wide(core[0] - rest[wild - 1], core) {
            strays.limits[0] = Some(core[0] - 2.0 * range(core));
        }
    }
    strays
}

/// Splits a code off either end of the sorted values.
fn outermost_code(sorted: &[f64]) -> Option<(f64, &[f64])> {
    let ends = [*sorted.first()?, *sorted.last()?].map(|end| (end, without(end, sorted)));
    let is_code_at_this_end = |&(end, others): &(f64, &[f64])| {
        // A second code at the far end, or right beside this one, must not hide the gap.
        let mut core = others;
        while let Some(other) = core.first().into_iter().chain(core.last()).copied().find(|&value| {
            let is_sibling = (value - end).abs() <= 2.0 && value.fract() == 0.0 && is_well_known(end);
            is_sibling || (is_well_known(value) && value.abs() >= 999.0)
        }) {
            core = without(other, core);
        }
        is_code(end, sorted.len() - others.len(), core)
    };
    ends.into_iter().find(is_code_at_this_end)
}

/// The sorted values without the value at one of their ends.
fn without(end: f64, sorted: &[f64]) -> &[f64] {
    if sorted[0] == end {
        &sorted[sorted.partition_point(|&value| value <= end)..]
    } else {
        &sorted[..sorted.partition_point(|&value| value < end)]
    }
}

fn is_code(value: f64, count: usize, others: &[f64]) -> bool {
    if levels(others) <= 1 || others.len() < LEAST_VALUES / 4 {
        return false;
    }
    let gap = gap_between(value, others);
    let is_only_negative = value < 0.0 && others[0] >= 0.0;
    if is_well_known(value) {
        let is_far = gap > range(others) && (count > 1 || gap > WIDE_GAP * range(others));
        return is_far || is_only_negative;
    }
    // Many zeros are usually real: no sales, or no rain.
    let is_common_zero = value == 0.0 && 10 * count > others.len();
    let is_far = is_wide(gap, others) || (is_only_negative && gap > range(others) / 2.0);
    let has_enough = others.len() + count >= LEAST_VALUES && levels(others) > MOST_LEVELS;
    count > 1 && count <= others.len() && has_enough && !is_common_zero && is_far
}

fn lies_apart(code: f64, sorted: &[f64]) -> bool {
    let others = without(code, sorted);
    !others.is_empty()
        && ((code < 0.0 && others[0] >= 0.0) || gap_between(code, others) > range(others) / 2.0)
}

fn gap_between(value: f64, others: &[f64]) -> f64 {
    (others[0] - value).max(value - others[others.len() - 1])
}

fn is_wide(gap: f64, others: &[f64]) -> bool {
    let interquartile = others[3 * others.len() / 4] - others[others.len() / 4];
    let has_long_tail = range(others) > LONG_TAIL * interquartile || is_skewed(others);
    let ranges = if has_long_tail { WIDE_GAP_IN_A_TAIL } else { WIDE_GAP };
    levels(others) > MOST_LEVELS && gap > ranges * range(others)
}

/// Whether one half of the values is spread several times as widely as the other half.
fn is_skewed(sorted: &[f64]) -> bool {
    let lower = sorted[sorted.len() / 2] - sorted[0];
    let upper = range(sorted) - lower;
    let spans_decades = sorted[0] >= 0.0 && sorted[sorted.len() - 1] > 10.0 * sorted[0];
    spans_decades && upper > 2.5 * lower
}

fn range(sorted: &[f64]) -> f64 {
    sorted[sorted.len() - 1] - sorted[0]
}

/// The number of different values, counted to just past the limit.
fn levels(sorted: &[f64]) -> usize {
    sorted.chunk_by(|a, b| a == b).take(MOST_LEVELS + 1).count()
}
