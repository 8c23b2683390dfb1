//! A review in words.

use super::{Lens, Review};
use crate::{Layer, Mark, narrate};

impl Review {
    pub fn describe(&self, mark: &Mark) -> String {
        narrate(&mark.event, self.arena(), |id| self.summary().name_of(id)).unwrap_or_default()
    }

    /// What is wrong with the file, wherever in it that is.
    pub fn damage(&self) -> Option<String> {
        let first = self.summary().damage.first()?;
        Some(format!("This recording is damaged, and some of it cannot be shown: {first}"))
    }

    /// The time, the speed and the camera, in one line.
    pub fn status(&self) -> String {
        let (summary, tick) = (self.summary(), self.tick());
        let ending = if self.tape.recording.is_complete() { "" } else { " (incomplete)" };
        let name = self.chosen.and_then(|id| summary.name_of(id)).unwrap_or("nobody");
        let camera = match self.lens {
            Lens::Overview if self.layout.floors.len() == 1 => "overview".into(),
            Lens::Overview => format!("storey {} of {}", self.storey + 1, self.layout.floors.len()),
            Lens::Free => "free camera".into(),
            _ if self.followed().is_none() => format!("{name} is not in play"),
            _ => format!("following {name}"),
        };
        let knowledge = if self.shows(Layer::Knowledge) {
            format!(", only what {name} knew")
        } else {
            String::new()
        };
        let (time, length) = (summary.time_of(tick), summary.time_of(summary.last_tick));
        let hash = self
            .final_hash()
            .map_or(String::new(), |hash| format!("   final hash {:.8}", hash.to_string()));
        format!(
            "{time} of {length}{ending}   tick {tick}{hash}   {}x   {camera}{knowledge}",
            self.speed()
        )
    }
}
