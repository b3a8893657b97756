//! Chooses how the principal axes of the user's table are found.

use crate::numeric::eigen::Principal;
use crate::numeric::matrix::Matrix;
use crate::params::{Field, Values, choices, params};

choices! {
    pub enum Solver {
        Gram = "gram", "Gram matrix of the rows";
        Covariance = "covariance", "Covariance of the columns";
    }
}

params! {
    #[allow(dead_code, reason = "`Solver::among` reads its one value")]
    pub struct Solving {
        /// How the principal axes are found if the table has more columns than rows. Both ways aim at the same axes,
        /// but the Gram matrix is much faster. Any other table uses the covariance.
        pca_solver: Solver = Word("gram") => {
            label: "Principal axes from", needs_rows: true, matters_for: |facts| is_wide(facts.rows, facts.dims)
        }
    }
}

fn is_wide(rows: usize, columns: usize) -> bool {
    columns > rows.max(2)
}

impl Solver {
    /// The built-in tables have too few columns to need the key.
    pub fn among(values: &Values) -> Self {
        values.get("pca_solver").map_or(Self::Covariance, Self::from_value)
    }

    pub async fn principal(self, points: &Matrix) -> Principal {
        if self == Self::Gram && is_wide(points.rows(), points.cols()) {
            Principal::from_gram_matrix(points).await
        } else {
            Principal::of(points).await
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;
    use crate::protocol::description::describe;
    use crate::testing::{assert_close, open_table, table_of};

    fn table(rows: usize, columns: usize) -> String {
        let mut random = Stream::new(1, Purpose::Data);
        table_of(rows, columns, |_, _| random.normal())
    }

    #[test]
    fn an_old_link_to_a_wide_table_keeps_the_bits_of_the_covariance() {
        let wide = table(15, 40);
        let old = open_table("v=2&algorithm=pca", &wide);
        let reopened = open_table(&old.preset.link(&old.data), &wide);
        let new = open_table("algorithm=pca", &wide);
        let axes = finish(Principal::of(&old.data.points)).axes;
        assert_eq!(old.data.principal.axes, axes);
        assert_eq!(reopened.data.principal.axes, axes);
        assert_ne!(new.data.principal.axes, axes);
        assert_close(new.data.principal.axes.values(), axes.values(), 1e-9);
    }

    #[test]
    fn only_a_wide_table_offers_the_choice() {
        for (columns, is_offered) in [(15, false), (16, true)] {
            let parameters = describe(&open_table("algorithm=pca", &table(15, columns))).unwrap().parameters;
            assert_eq!(parameters.iter().any(|it| it.key == "pca_solver"), is_offered);
        }
    }
}
