//! Whom a player watches once they are out.

use ph_rules::{Handle, Sighting, View};

#[derive(Default)]
pub(crate) struct Spectator {
    /// The one chosen, or where to start looking for another if that one has gone.
    chosen: Option<Handle>,
}

impl Spectator {
    pub(super) fn watched<'a>(&self, view: &'a View) -> Option<&'a Sighting> {
        allowed(view).find(|sighting| Some(sighting.handle) >= self.chosen).or(allowed(view).next())
    }

    pub(super) fn next(&mut self, view: &View) {
        let now = self.watched(view).map(|sighting| sighting.handle);
        self.chosen =
            allowed(view).map(|sighting| sighting.handle).find(|handle| Some(*handle) > now);
    }
}

fn allowed(view: &View) -> impl Iterator<Item = &Sighting> {
    view.sightings.iter().filter(|sighting| sighting.identity.is_some_and(|who| who.may_follow))
}
