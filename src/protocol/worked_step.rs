//! The numbers of the last step for one node, under the names that a method's note uses in `\val{…}`.

use crate::map::TrainedMap;
use crate::model::{Model, Update};
use crate::numeric::matrix::{add_scaled, squared_distance};

type Numbers = Vec<(&'static str, Vec<f64>)>;

/// The numbers are in the scaled space, where the rule was applied. A node is a unit, or a point if the
/// method has no units.
pub fn worked_step(map: &TrainedMap, node: usize) -> Option<Numbers> {
    match &map.model.update {
        Some(update) => of_update(&map.model, update, node),
        None => of_weights(map, node),
    }
}

fn of_update(model: &Model, update: &Update, node: usize) -> Option<Numbers> {
    let embedding = model.center_embedding.as_ref().or(model.embedding.as_ref());
    let moved = if update.embedded { embedding } else { model.centers.as_ref() };
    let after = moved?.iter().nth(node)?;
    let before = update.centers_before.iter().nth(node)?;
    let distance = squared_distance(&update.sample, before);
    let mut scalars =
        vec![("Lambda", *update.neighborhood.get(node)?), ("D", distance), ("d", before.len() as f64)];
    scalars.push(("distance", distance.sqrt()));
    scalars.extend(update.graph_distances.as_ref().map(|distances| ("delta", distances[node])));
    scalars.extend(update.columns.iter().map(|(name, values)| (*name, values[node])));
    if let (Some(before), Some(after)) = (&update.radii_before, &model.radii) {
        let q = distance / (before[node] * before[node]);
        scalars.extend([
            ("sigma", before[node]),
            ("sigma_new", after[node]),
            ("q", q),
            ("K", libm::exp(-q / 2.0)),
        ]);
    }
    let signs = update.sample.iter().zip(before).map(|(v, w)| f64::from(i8::from(v > w) - i8::from(v < w)));
    let vectors = [
        ("v", update.sample.clone()),
        ("w", before.to_vec()),
        ("w_new", after.to_vec()),
        ("signs", signs.collect()),
    ];
    Some(
        scalars
            .iter()
            .chain(&update.scheduled)
            .map(|&(name, value)| (name, vec![value]))
            .chain(vectors)
            .collect(),
    )
}

/// Returns the numbers that show how a node is reconstructed from its neighbors.
fn of_weights(TrainedMap { data, model, .. }: &TrainedMap, node: usize) -> Option<Numbers> {
    let nodes = model.centers.as_ref().unwrap_or(&data.points);
    let own = nodes.iter().nth(node)?;
    let terms = model.weights.as_ref()?.of(node);
    let mut rebuilt = vec![0.0; own.len()];
    for &(neighbor, weight) in &terms {
        add_scaled(&mut rebuilt, weight, &nodes[neighbor]);
    }
    let weights: Vec<f64> = terms.iter().map(|&(_, weight)| weight).collect();
    Some(vec![
        ("v", own.to_vec()),
        ("sum", vec![weights.iter().sum()]),
        ("miss", vec![squared_distance(own, &rebuilt).sqrt()]),
        ("weights", weights),
        ("rebuilt", rebuilt),
    ])
}
