//! The distinct rows or units of an embedding, with their positions in the map.

use crate::embedding::merged::Merged;
use crate::map::{TrainedMap, cached};
use crate::numeric::matrix::Matrix;
use std::rc::Rc;

pub struct EmbeddedNodes {
    pub merged: Rc<Merged>,
    pub positions: Matrix,
}

impl EmbeddedNodes {
    pub async fn of(TrainedMap { data, model, analyses, .. }: &TrainedMap) -> Option<Self> {
        let positions = model.node_embedding()?;
        let merged = match &model.merged {
            Some(merged) => merged.clone(),
            None => {
                cached(&analyses.merged, async { Rc::new(Merged::of(data, model.centers.as_ref()).await) })
                    .await
            }
        };
        Some(Self { positions: positions.select(&merged.distinct.firsts), merged })
    }

    pub fn single_positions(&self) -> Vec<[f32; 2]> {
        self.positions.iter().map(|position| [position[0] as f32, position[1] as f32]).collect()
    }
}
