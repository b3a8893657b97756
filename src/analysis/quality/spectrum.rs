//! The leading eigenvalues of a spectral embedding. The first two belong to the map's axes.

use crate::map::TrainedMap;
use crate::model::Placement;
use crate::numeric::eigen::principal_variances;
use crate::numeric::eigen::subspace::ESTIMATED;

pub async fn spectrum(TrainedMap { data, model, .. }: &TrainedMap) -> Option<Vec<f64>> {
    let Some(Placement::Projection(_)) = model.placement else {
        return (!model.spectrum.is_empty()).then(|| model.spectrum.clone());
    };
    let points = Some(model.centers.as_ref().unwrap_or(&data.points)).filter(|points| points.rows() > 0)?;
    let variances = principal_variances(points, ESTIMATED.min(data.dims())).await;
    Some(variances.iter().map(|variance| variance * data.scaling.zoom * data.scaling.zoom).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::task::finish;
    use crate::testing::{assert_close, open, open_table, table_of};

    #[test]
    fn the_variances_of_iris_sum_to_its_four_standardized_columns() {
        let values = finish(spectrum(&open("algorithm=pca&data=iris").complete().map())).unwrap();
        assert_close(&[values.iter().sum()], &[4.0 * 150.0 / 149.0], 1e-9);
    }

    #[test]
    fn a_ring_has_the_eigenvalues_of_a_cycle_in_pairs() {
        let angle = |step: usize| std::f64::consts::TAU * step as f64 / 40.0;
        let ring = table_of(40, 2, |row, col| 100.0 * [libm::cos(angle(row)), libm::sin(angle(row))][col]);
        let mut run = open_table("algorithm=eigenmaps&neighbors=2&scale=none", &ring);
        let values = finish(spectrum(&run.complete().map())).unwrap();
        assert_close(&values, &[1, 1, 2, 2, 3, 3].map(|k| 1.0 - libm::cos(angle(k))), 1e-3);
    }
}
