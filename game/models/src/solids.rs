//! From many boxes to the few that the simulation tests.

use glam::Vec3;

use crate::bounds::Bounds;

const SOLIDS_MAX: usize = 12;
const THICKNESS_MIN: f32 = 0.01;
/// Two boxes become one, even when there is room for both, if the air that it takes in is no more
/// than a skin this thick...
const UNNOTICED_SKIN: f32 = 0.007;
/// ...and no more than this share of it.
const UNNOTICED_SHARE: f32 = 0.3;

#[derive(Clone, Copy)]
struct Cluster {
    bounds: Bounds,
    filled_volume: f32,
}

impl Cluster {
    fn join(self, other: Self) -> Self {
        let shared = self.bounds.intersection(other.bounds).volume();
        let filled_volume = (self.filled_volume + other.filled_volume - shared)
            .max(self.filled_volume.max(other.filled_volume));
        Self { bounds: self.bounds.union(other.bounds), filled_volume }
    }

    fn air(self) -> f32 {
        self.bounds.volume() - self.filled_volume
    }

    fn is_snug(self) -> bool {
        let size = self.bounds.size();
        let surface = 2.0 * size.dot(Vec3::new(size.y, size.z, size.x));
        self.air() <= (UNNOTICED_SKIN * surface).min(UNNOTICED_SHARE * self.bounds.volume())
    }
}

/// At most twelve boxes that cover `boxes` and together reach every side of `size`, to the
/// millimetre. The time taken grows with the cube of their number.
pub(crate) fn settle(boxes: impl IntoIterator<Item = Bounds>, size: Vec3) -> Vec<[Vec3; 2]> {
    let whole = Bounds::standing(size);
    let thickened =
        |part: Bounds| Bounds::centred(part.centre(), part.size().max(Vec3::splat(THICKNESS_MIN)));
    let mut clusters: Vec<Cluster> = boxes
        .into_iter()
        .map(|part| thickened(part).intersection(whole))
        .map(|bounds| Cluster { bounds, filled_volume: bounds.volume() })
        .filter(|cluster| cluster.filled_volume > 0.0)
        .collect();
    while let Some((kept, gone)) = next_pair(&clusters) {
        clusters[kept] = clusters[kept].join(clusters[gone]);
        clusters.remove(gone);
    }
    let reach = clusters.iter().map(|cluster| cluster.bounds).fold(Bounds::EMPTY, Bounds::union);
    let is_level = |a: Vec3, b: Vec3| (a - b).abs().cmplt(Vec3::splat(0.001));
    let finished = |Cluster { bounds: Bounds { min, max }, .. }| {
        let min = Vec3::select(is_level(min, reach.min), whole.min, min);
        let max = Vec3::select(is_level(max, reach.max), whole.max, max);
        [min, max].map(|corner| (corner * 1000.0).round() / 1000.0)
    };
    clusters.into_iter().map(finished).collect()
}

/// The two clusters to join next: the snuggest pair, or failing that, while there are too many,
/// the pair that takes in least new air.
fn next_pair(clusters: &[Cluster]) -> Option<(usize, usize)> {
    let pairs =
        (0..clusters.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs
        .map(|(first, second)| {
            let joined = clusters[first].join(clusters[second]);
            let new_air = joined.air() - clusters[first].air() - clusters[second].air();
            (joined.is_snug(), new_air, (first, second))
        })
        .filter(|(is_snug, ..)| *is_snug || clusters.len() > SOLIDS_MAX)
        .min_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)))
        .map(|(.., pair)| pair)
}
