//! The mean and the spread of a list of numbers, and the effect size between two lists.

/// The count, sum and sum of squares of some numbers. The numbers should be shifted to lie around 0, so that the
/// subtraction in [`Moments::scatter`] loses little precision.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    pub count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    /// The moments of `count` numbers, of which `ones` are 1 and the others are 0.
    pub fn of_ones(ones: f64, count: f64) -> Self {
        Self { count, sum: ones, squares: ones }
    }

    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count
    }

    /// The sum of squared deviations from the mean.
    pub fn scatter(&self) -> f64 {
        (self.squares - self.sum * self.mean()).max(0.0)
    }

    pub fn deviation(&self) -> f64 {
        (self.scatter() / self.count).sqrt()
    }

    pub fn without(&self, part: &Self) -> Self {
        Self {
            count: self.count - part.count,
            sum: self.sum - part.sum,
            squares: self.squares - part.squares,
        }
    }

    /// Cohen's d: the gap between the two means, in pooled standard deviations. The result is NaN if a list is
    /// empty, if there are fewer than three numbers, or if all numbers are equal.
    pub fn cohens_d(&self, other: &Self) -> f64 {
        let pooled_variance = (self.scatter() + other.scatter()) / (self.count + other.count - 2.0);
        (self.mean() - other.mean()) / pooled_variance.sqrt()
    }
}
