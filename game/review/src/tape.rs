//! A view of any tick, from the simulation where that can be had, and else from the track.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ph_lockstep::{Tick, TickHash};
use ph_record::{ChunkEntry, Error, Playback, Recording, Samples};
use ph_recording::{MatchFormat, Summary, Track, event_of};
use ph_rules::{Arena, Controls, Event, Phase, Player, PlayerId, State, View, Viewer, What, ticks};

/// Chunks that are kept beyond those asked for, so that rocking to and fro plays nothing twice.
const SPARE_CHUNKS: usize = 4;

/// Which account of a recording to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// What happened: re-simulated where this build agrees, and else from the track.
    Recorded,
    /// What this build makes of the inputs since the last keyframe, whether or not it agrees.
    ThisBuild,
}

pub(crate) struct Moment {
    pub view: View,
    pub details: Details,
}

pub(crate) enum Details {
    Played { players: Vec<Player>, controls: Vec<(PlayerId, Controls)>, hash: TickHash },
    Tracked(Samples),
}

/// One chunk's ticks. It has none if it is damaged.
struct Stretch {
    entry: ChunkEntry,
    moments: Vec<Moment>,
    /// Why it could not be re-simulated.
    fault: Option<Error>,
}

pub struct Tape {
    pub recording: Arc<Recording>,
    pub summary: Arc<Summary>,
    pub(crate) track: Track,
    playback: Option<Playback<MatchFormat>>,
    viewer: Viewer,
    stretches: Vec<Stretch>,
}

impl Tape {
    /// Of what happened, for a caller who has not read the summary.
    pub fn of(recording: Recording) -> Result<Self, Error> {
        let summary = Summary::read(&recording)?;
        Self::new(Arc::new(recording), Arc::new(summary), Source::Recorded)
    }

    pub fn new(
        recording: Arc<Recording>,
        summary: Arc<Summary>,
        source: Source,
    ) -> Result<Self, Error> {
        let track = Track::new(&recording)?;
        let playback =
            (!track.has_other_rules).then(|| Playback::on(recording.clone(), track.arena.clone()));
        let mut playback = playback.and_then(Result::ok);
        if let Some(playback) = &mut playback
            && source == Source::ThisBuild
        {
            playback.stop_checking();
        }
        Ok(Self {
            recording,
            summary,
            track,
            playback,
            viewer: Viewer::Reviewer,
            stretches: Vec::new(),
        })
    }

    pub fn arena(&self) -> &Arc<Arena> {
        &self.track.arena
    }

    /// Makes these ticks ready to be viewed, and forgets those that are far from them.
    pub(crate) fn load(&mut self, ticks: RangeInclusive<Tick>, viewer: Viewer) {
        if std::mem::replace(&mut self.viewer, viewer) != viewer {
            self.stretches.clear();
        }
        let recording = self.recording.clone();
        let wanted = recording.chunks_of(&ticks);
        for entry in wanted {
            if self.stretch(entry.last()).is_none() {
                let stretch = self.read(entry);
                self.stretches.push(stretch);
            }
        }
        self.stretches.sort_by_key(|Stretch { entry, .. }| {
            ticks.start().since(entry.last()).max((entry.start() + 1).since(*ticks.end()))
        });
        self.stretches.truncate(wanted.len() + SPARE_CHUNKS);
    }

    /// `None` if the tick is damaged, or has not been loaded.
    pub fn view(&self, tick: Tick) -> Option<&View> {
        self.moment(tick).map(|moment| &moment.view)
    }

    /// That of a tick which has been loaded, if this build could play it.
    pub(crate) fn hash(&self, tick: Tick) -> Option<TickHash> {
        if let Details::Played { hash, .. } = self.moment(tick)?.details {
            Some(hash)
        } else {
            None
        }
    }

    /// Why a tick that has been loaded is not re-simulated, in words for the viewer.
    pub fn notice(&self, tick: Tick) -> Option<String> {
        let Some(stretch) = self.stretch(tick) else {
            return self.recording.chunk_at(tick).err().map(|fault| fault.to_string());
        };
        match &stretch.fault {
            Some(fault) if stretch.moments.is_empty() => Some(fault.to_string()),
            Some(fault) => Some(format!("shown from the track, since {fault}")),
            None if self.playback.is_some() => None,
            None if self.track.has_other_rules => Some(format!(
                "shown from the track, within 2 cm, since it was recorded under rules version {}",
                self.recording.header().rules
            )),
            None => Some("shown from the track, since no keyframe can be read".into()),
        }
    }

    /// Those in the track, loaded or not, but for any that are damaged.
    pub(crate) fn events(
        &self,
        ticks: &RangeInclusive<Tick>,
    ) -> impl Iterator<Item = (Tick, Event)> {
        let notes = self
            .recording
            .chunks_of(ticks)
            .iter()
            .flat_map(|entry| self.recording.notes(entry))
            .flatten();
        notes
            .filter(|note| ticks.contains(&note.tick))
            .filter_map(|note| Some((note.tick, event_of(&note)?)))
    }

    pub(crate) fn moment(&self, tick: Tick) -> Option<&Moment> {
        self.stretch(tick).and_then(|stretch| stretch.moments.get(stretch.entry.position(tick)))
    }

    fn stretch(&self, tick: Tick) -> Option<&Stretch> {
        self.stretches.iter().find(|stretch| stretch.entry.holds(tick))
    }

    fn read(&mut self, entry: &ChunkEntry) -> Stretch {
        let played = self.playback.as_mut().map(|playback| play(playback, entry, self.viewer));
        let (moments, fault) = match played.transpose() {
            Ok(Some(moments)) => (moments, None),
            unplayed => match self.read_track(entry) {
                Ok(moments) => (moments, unplayed.err()),
                Err(damage) => (Vec::new(), Some(damage)),
            },
        };
        Stretch { entry: *entry, moments, fault }
    }

    fn read_track(&self, entry: &ChunkEntry) -> Result<Vec<Moment>, Error> {
        let mut notes = self.recording.notes(entry)?.into_iter().peekable();
        let mut state = State::new(self.arena().settings());
        let beacon = self.beacon_signs(entry);
        let moments = (1..).zip(self.recording.track(entry)?).map(|(nth, samples)| {
            let tick = entry.start() + nth;
            let notes = std::iter::from_fn(|| notes.next_if(|note| note.tick <= tick));
            let events: Vec<Event> = notes.filter_map(|note| event_of(&note)).collect();
            self.track.restore(&self.summary, tick, &samples, &mut state);
            let seek = self.summary.round_at(tick).and_then(|round| round.seek_tick);
            let seeking = seek.filter(|_| state.phase == Phase::Seek).map(|start| start..=tick);
            state.next_beacon = seeking.and_then(|ticks| beacon.range(ticks).next().copied());
            let view = View::new(self.arena(), &state, first_of(&events), self.viewer);
            Moment { view, details: Details::Tracked(samples) }
        });
        Ok(moments.collect())
    }

    /// The track does not say that the beacon is lit, but one that is has pulsed within its period.
    fn beacon_signs(&self, entry: &ChunkEntry) -> BTreeSet<Tick> {
        let period = ticks(self.arena().settings().beacon_period);
        let lately = entry.start() - period..=entry.last();
        let events = self.events(&lately);
        let signs =
            events.filter(|(_, it)| matches!(it.what, What::BeaconLit | What::Beacon { .. }));
        signs.map(|(tick, _)| tick).collect()
    }
}

/// Seconds of ticks are kept, so a forged recording must not be able to make each of them large.
fn first_of(events: &[Event]) -> &[Event] {
    const MAX_EVENTS_IN_A_TICK: usize = 2048;
    &events[..events.len().min(MAX_EVENTS_IN_A_TICK)]
}

fn play(
    playback: &mut Playback<MatchFormat>,
    entry: &ChunkEntry,
    viewer: Viewer,
) -> Result<Vec<Moment>, Error> {
    playback.seek(entry.start())?;
    let moments = (entry.start().0..entry.last().0).map(|_| {
        let controls = playback.advance()?.controls.clone();
        let (runner, state) = (playback.runner(), &playback.runner().now().state);
        Ok(Moment {
            view: View::new(runner.content(), state, first_of(runner.events()), viewer),
            details: Details::Played {
                players: state.players.to_vec(),
                controls,
                hash: runner.now().hash,
            },
        })
    });
    moments.collect()
}
