//! Refuses at once what would fail only after the quantizer, or exhaust memory.

use super::stages::{Input, Method, quantizer, too_large};
use crate::embedding::graph::rules::{FEWEST_NODES, GraphRule, check_fewest};
use crate::error::{Error, Result, grouped};
use crate::learner::Setup;
use crate::numeric::distinct::Distinct;

pub async fn check(setup: &Setup, method: &Method) -> Result<()> {
    let values = &setup.values;
    match method.input {
        Input::Points(_) => Ok(()),
        Input::Nodes { most_nodes, check, .. } => {
            check(values, count_nodes(setup, method, most_nodes).await?)
        }
        Input::Graph { demands, .. } => {
            let linking = (demands.linking)(values);
            if quantizer(values).is_none() && matches!(linking.graph, GraphRule::Data | GraphRule::Histogram)
            {
                let error = Error::at("graph", "This rule links units, so it needs a quantizer.");
                return Err(error
                    .with_fix("Quantize with k-means", "quantizer=kmeans")
                    .with_fix("Use the K rule", "graph=knn"));
            }
            linking.check(count_nodes(setup, method, demands.most_nodes).await?)
        }
    }
}

/// The distinct rows, or the units that there will be.
async fn count_nodes(Setup { data, values, .. }: &Setup, method: &Method, most: usize) -> Result<usize> {
    let distinct = Distinct::of(&data.points).await.firsts.len();
    let nodes = match quantizer(values) {
        // With too few rows no number of units would do, so the quantizer must not get to offer one.
        Some(_) if distinct >= FEWEST_NODES => values.number("units") as usize,
        _ => distinct,
    };
    if nodes > most {
        let [most, nodes] = [most, nodes].map(grouped);
        let message =
            format!("{} takes at most {most} distinct points, and this data has {nodes}.", method.name);
        return Err(too_large(values, &message));
    }
    check_fewest(nodes)?;
    Ok(nodes)
}
