//! Refuses a run at its start if it would exhaust memory, or would fail only after the quantizer has
//! finished.

use super::stages::{Input, Method, quantizer, too_large};
use crate::algorithms::Algorithm;
use crate::embedding::graph::rules::{FEWEST_NODES, GraphRule, check_fewest};
use crate::embedding::merged::distinct_rows;
use crate::error::{Error, Result, with_commas};
use crate::learner::Setup;

pub async fn check(setup: &Setup, algorithm: &Algorithm, method: &Method) -> Result<()> {
    let values = &setup.values;
    match method.input {
        Input::Points(_) => Ok(()),
        Input::Nodes { most_nodes, .. } => {
            (algorithm.capabilities.check_nodes)(values, count_nodes(setup, method, most_nodes).await?)
        }
        Input::Graph { demands, .. } => {
            let linking = (demands.linking)(values);
            if quantizer(values).is_none() && matches!(linking.graph, GraphRule::Data | GraphRule::Histogram)
            {
                let error = Error::at("graph", "This graph rule links units, so it needs a quantizer.");
                return Err(error
                    .with_fix("Quantize with k-means", "quantizer=kmeans")
                    .with_fix("Use the K rule", "graph=knn"));
            }
            linking.check(count_nodes(setup, method, demands.most_nodes).await?)
        }
    }
}

/// Counts the nodes that the method will map, and checks the count against its limits. The nodes are the
/// distinct rows, or the quantizer's units.
async fn count_nodes(Setup { data, values, .. }: &Setup, method: &Method, most: usize) -> Result<usize> {
    let distinct = distinct_rows(data).await.firsts.len();
    let nodes = match quantizer(values) {
        // With too few distinct rows, no number of units works. We count the rows in that case, so that the
        // quantizer's error does not suggest one.
        Some(_) if distinct >= FEWEST_NODES => values.number("units") as usize,
        _ => distinct,
    };
    if nodes > most {
        let [most, nodes] = [most, nodes].map(with_commas);
        let message =
            format!("{} takes at most {most} distinct points, but this run has {nodes}.", method.name);
        return Err(too_large(values, &message));
    }
    check_fewest(nodes)?;
    Ok(nodes)
}
