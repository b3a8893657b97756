//! The rows or units of an embedding, with their copies merged.

use super::affinity::Affinities;
use super::graph::rules::Nodes;
use super::objective::{MOST_TSNE_LINKS, MOST_UMAP_LINKS, tsne_neighbors};
use crate::error::grouped;
use crate::numeric::distinct::Distinct;
use crate::numeric::matrix::Matrix;
use std::cell::RefCell;
use std::rc::Rc;

/// How neighbors are weighed.
#[derive(Clone, Copy, PartialEq)]
pub enum Kernel {
    Gaussian {
        perplexity: f64,
    },
    /// `neighbors` counts the point itself.
    Fuzzy {
        neighbors: usize,
    },
}

pub struct Merged {
    pub nodes: Nodes,
    pub distinct: Rc<Distinct>,
    /// Only the latest are kept, for all copies of a run: they are large, and a slider asks for many.
    affinities: RefCell<Option<(Kernel, Rc<Affinities>)>>,
}

impl Merged {
    pub async fn new(points: &Matrix, unit_length: f64) -> Self {
        let distinct = Distinct::of(points).await;
        let nodes = Nodes::new(points.select(&distinct.firsts), unit_length).await;
        Self { nodes, distinct: distinct.into(), affinities: RefCell::default() }
    }

    pub fn count(&self) -> usize {
        self.nodes.count()
    }

    pub async fn affinities(&self, kernel: Kernel) -> Rc<Affinities> {
        let known = self.affinities.borrow().clone();
        if let Some((_, affinities)) = known.filter(|(held, _)| *held == kernel) {
            return affinities;
        }
        // A run is refused beyond these limits. They hold here too, for a saved map that was tampered with.
        let nearest = |count: usize, links: usize| self.nodes.nearest(count.min(links / self.count()));
        let affinities = Rc::new(match kernel {
            Kernel::Gaussian { perplexity } => {
                let count = tsne_neighbors(perplexity, self.count());
                Affinities::gaussian(&nearest(count, MOST_TSNE_LINKS).await, perplexity).await
            }
            Kernel::Fuzzy { neighbors } => {
                Affinities::fuzzy(&nearest(neighbors.min(self.count()) - 1, MOST_UMAP_LINKS).await).await
            }
        });
        self.affinities.replace(Some((kernel, affinities.clone())));
        affinities
    }

    pub fn note(&self) -> Option<String> {
        match self.distinct.copies() {
            0 => None,
            1 => Some("1 repeated point was merged with its first copy, and shares its place.".into()),
            copies => Some(format!(
                "{} repeated points were merged with their first copies, and share their places.",
                grouped(copies)
            )),
        }
    }
}
