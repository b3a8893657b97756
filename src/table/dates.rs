//! Reads dates, so that rows can be colored and compared by them. No method learns from a date.

/// How a column writes its dates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateOrder {
    YearMonthDay,
    DayMonthYear,
    MonthDayYear,
}

const SECONDS_PER_DAY: f64 = 86_400.0;

impl DateOrder {
    /// Returns the order in which at least nine in ten of the `cells` are dates. Returns `None` if there is no such
    /// order, or if the cells do not tell the day from the month.
    pub fn of(cells: &[&str]) -> Option<Self> {
        let dates = |order: Self| cells.iter().filter(|cell| order.days(cell).is_some()).count();
        let day_first = dates(Self::DayMonthYear);
        let month_first = dates(Self::MonthDayYear);
        let (order, count) = match day_first.cmp(&month_first) {
            std::cmp::Ordering::Greater => (Self::DayMonthYear, day_first),
            std::cmp::Ordering::Less => (Self::MonthDayYear, month_first),
            std::cmp::Ordering::Equal => (Self::YearMonthDay, dates(Self::YearMonthDay)),
        };
        (count > 0 && 10 * count >= 9 * cells.len()).then_some(order)
    }

    /// The number of days since 1 January 1970. A time of day adds a fraction, and a time zone is ignored.
    pub fn days(self, cell: &str) -> Option<f64> {
        let (date, time) = cell.split_once(['T', ' ']).unwrap_or((cell, ""));
        let is_dotted = date.contains('.');
        let mut parts = date.split(['-', '/', '.']);
        let [first, second, third] = [parts.next()?, parts.next()?, parts.next()?];
        let [year, month, day] = match self {
            Self::YearMonthDay => [first, second, third],
            Self::DayMonthYear => [third, second, first],
            // Those who write dates with dots put the day first.
            Self::MonthDayYear if is_dotted => return None,
            Self::MonthDayYear => [third, first, second],
        };
        if year.len() != 4 || parts.next().is_some() {
            return None;
        }
        let within =
            |text: &str, most: i32| text.parse::<i32>().ok().filter(|number| (1..=most).contains(number));
        let days = days_since_1970(within(year, 9999)?, within(month, 12)?, within(day, 31)?);
        Some(f64::from(days) + seconds(time) / SECONDS_PER_DAY)
    }
}

fn days_since_1970(year: i32, month: i32, day: i32) -> i32 {
    const DAYS_BEFORE_MONTH: [i32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
    let leap_days_through = |year: i32| year / 4 - year / 100 + year / 400;
    let last_february = if month > 2 { year } else { year - 1 };
    let leap_days = leap_days_through(last_february) - leap_days_through(1969);
    365 * (year - 1970) + leap_days + DAYS_BEFORE_MONTH[month as usize - 1] + day - 1
}

/// The seconds since midnight of a time such as `14:30`, `14:30:05Z` or `2:30 PM`, or 0 for any other text.
fn seconds(time: &str) -> f64 {
    let clock = time.split(|c: char| !c.is_ascii_digit() && c != ':').next().unwrap_or_default();
    let mut parts = clock.split(':').map(|part| part.parse::<u8>().map_or(0.0, f64::from));
    let [hours, minutes, seconds] = [(); 3].map(|()| parts.next().unwrap_or(0.0));
    let hours = match time.get(time.len().saturating_sub(2)..) {
        Some("AM" | "am") => hours % 12.0,
        Some("PM" | "pm") => hours % 12.0 + 12.0,
        _ => hours,
    };
    3600.0 * hours + 60.0 * minutes + seconds
}

#[cfg(test)]
mod tests {
    use super::DateOrder::{self, *};

    #[test]
    fn the_days_are_those_of_unix_time() {
        // Each number is what `date -u -d DATE +%s` prints.
        for (cell, seconds) in [
            ("1970-01-01", 0.0),
            ("1900-03-01", -2_203_891_200.0),
            ("2000-02-29", 951_782_400.0),
            ("2024/03/01", 1_709_251_200.0),
            ("2024-03-01T12:00:00Z", 1_709_294_400.0),
            ("2024-03-01 6:00 PM", 1_709_316_000.0),
        ] {
            assert_eq!(YearMonthDay.days(cell), Some(seconds / 86_400.0), "{cell}");
        }
    }

    #[test]
    fn the_order_is_never_guessed() {
        assert_eq!(DateOrder::of(&["3/4/2020", "25/4/2020"]), Some(DayMonthYear));
        assert_eq!(DateOrder::of(&["3/4/2020", "4/25/2020"]), Some(MonthDayYear));
        assert_eq!(DateOrder::of(&["3.4.2020", "5.4.2020"]), Some(DayMonthYear));
        assert_eq!(DateOrder::of(&["2020-04-03"]), Some(YearMonthDay));
        for cells in [&["3/4/2020", "5/4/2020"][..], &["1.2.3"], &["north", "2020-04-03"], &[]] {
            assert_eq!(DateOrder::of(cells), None, "{cells:?}");
        }
    }
}
