//! What a player in a scene shoots at, or becomes.

use anyhow::{Context, Result};
use ph_math::Vec3;
use ph_physics::{Ray, Solid};
use ph_rules::{Aim, Lag, PieceId, Surface};

use super::stage::Stage;

impl Stage {
    /// At the largest part that can be hit, or else at the largest.
    pub(super) fn aim_at(&self, who: usize, target: &str, lag: Lag) -> Result<Aim> {
        let arena = self.host.arena();
        let eye = self.body(who)?.eye(arena);
        if target == "ground" {
            return Ok(Aim::along(-Vec3::Y));
        }
        let mut solids = self.solids_of(who, eye, target, lag)?;
        solids.sort_by_key(|solid| -solid.volume());
        let is_clear = |solid: &&Solid| {
            let ray = Ray::between(eye, solid.centre());
            let hit = arena.world().only(Surface::stops_shots).cast(&ray);
            hit.is_none_or(|hit| solids.iter().any(|own| ray.meets(own) == Some(hit.distance)))
        };
        let mark = solids.iter().find(is_clear).or(solids.first()).map(Solid::centre);
        Ok(Aim::along(mark.unwrap_or_default() - eye))
    }

    /// Of a player, or of the nearest `clone` or piece of a kind.
    fn solids_of(&self, who: usize, eye: Vec3, target: &str, lag: Lag) -> Result<Vec<Solid>> {
        let arena = self.host.arena();
        let figure = if target == "clone" {
            let clones = self.host.state().clones.iter().map(|clone| &clone.figure);
            let nearest = clones.min_by_key(|clone| (clone.feet - eye).length_squared());
            nearest.ok_or_else(|| self.unmet("there is no clone"))?
        } else if let Some(actor) = self.actors.iter().find(|it| it.name.as_str() == target) {
            actor.as_seen(lag).ok_or_else(|| self.unmet("the target has no body"))?
        } else {
            let piece = arena.piece(self.nearest_piece(who, target)?);
            return Ok(piece
                .into_iter()
                .flat_map(|piece| arena.solids_of(piece))
                .copied()
                .collect());
        };
        let mut solids = Vec::new();
        figure.for_each_solid(arena, |solid| solids.push(solid));
        Ok(solids)
    }

    pub(super) fn nearest_piece(&self, who: usize, kind: &str) -> Result<PieceId> {
        let arena = self.host.arena();
        let feet = self.body(who)?.motion.position;
        let (id, _) = arena
            .pieces()
            .filter(|(_, piece)| arena.kind(piece.placed.kind).prop.id == kind)
            .min_by_key(|(_, piece)| (piece.placed.origin - feet).length_squared())
            .with_context(|| format!("there is no player or piece of furniture called {kind:?}"))?;
        Ok(id)
    }
}
