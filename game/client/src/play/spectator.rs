//! Whom a player watches once they are out.

use ph_math::Vec3;
use ph_rules::{Cause, Handle, PlayerId, Sighting, View, What};
use ph_view::Reel;

const FINDER_SECONDS: f32 = 2.5;

pub(crate) struct Find {
    /// In seconds.
    pub age: f32,
    pub at: Vec3,
    pub by: PlayerId,
}

/// For a player who has just been found.
pub(crate) fn finder(reel: &Reel) -> Option<Find> {
    let mut lately = reel.events().rev().take_while(|(age, _)| *age < FINDER_SECONDS);
    lately.find_map(|(age, event)| match event.what {
        What::Out { cause: Cause::Found, by, at } if event.player == reel.view().me => {
            Some(Find { age, at, by: by? })
        }
        _ => None,
    })
}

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
