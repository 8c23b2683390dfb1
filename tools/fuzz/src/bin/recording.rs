//! A `.rec`, through all that reads one. A fuzzing build neither checks sums nor compresses.
#![no_main]

use std::io::{self, Cursor};
use std::num::NonZeroUsize;
use std::sync::Arc;

use ph_fuzz::{CONTENT, sow};
use ph_host::{Archive, Host, Secret};
use ph_lockstep::Tick;
use ph_record::{Error, Live, Playback, Recording};
use ph_recording::{MatchFormat, Summary, Track, event_of, tally};
use ph_rules::{Action, Controls, PieceId, View, Viewer, Wish};

libfuzzer_sys::fuzz_target!(init: sow("recording", seeds()), |bytes: &[u8]| {
    Live::<MatchFormat>::default().feed(bytes).ok();
    if let Ok(recording) = Recording::open(Cursor::new(bytes.to_vec())).map(Arc::new) {
        read_the_track(&recording).ok();
        play(&recording).ok();
    }
});

/// A match, and a cut from it, which starts with a keyframe that nothing vouches for.
fn seeds() -> [Vec<u8>; 2] {
    let mut host = Host::new(CONTENT.clone(), Secret::from_number(1));
    let mut archive = Archive::unthreaded(None);
    archive.begin(&host);
    let players = ["Ann", "Bob", "Cat"].map(|name| host.join(name.parse().unwrap(), Wish::Any));
    let actions = [Action::Become(PieceId(0)), Action::Clone, Action::Taunt(None)];
    for tick in 0..70 {
        let action = actions.get(tick / 10).copied().filter(|_| tick % 10 == 5);
        let controls = Controls { forward: 90, fire: tick == 20, action, ..Controls::default() };
        players.iter().for_each(|player| host.control(*player, controls));
        host.tick();
        archive.follow(&mut host);
    }
    archive.finish(&mut host);
    let (whole, mut part) = (archive.written().to_vec(), Vec::new());
    let recording = Arc::new(Recording::open(Cursor::new(whole.clone())).unwrap());
    ph_record::cut::<MatchFormat>(&recording, Tick(18)..=Tick(30), &mut part).unwrap();
    [whole, part]
}

fn read_the_track(recording: &Recording) -> Result<(), Error> {
    let summary = Summary::read(recording)?;
    for round in &summary.rounds {
        tally(recording, round).ok();
    }
    for notes in recording.chunks().iter().filter_map(|entry| recording.notes(entry).ok()) {
        notes.iter().filter_map(event_of).for_each(drop);
    }
    let (track, all) = (Track::new(recording)?, Tick(0)..=recording.last_tick());
    track.look_through(recording, &summary, &all, 16, |state| {
        for seen in View::new(&track.arena, state, &[], Viewer::Reviewer).sightings {
            seen.figure.for_each_solid(&track.arena, drop);
        }
    });
    Ok(())
}

fn play(recording: &Arc<Recording>) -> Result<(), Error> {
    let all = recording.first_tick() + 1..=recording.last_tick();
    if ph_record::verify::<MatchFormat>(recording, all.clone(), NonZeroUsize::MIN).is_ok() {
        ph_record::cut::<MatchFormat>(recording, all.clone(), io::sink()).ok();
    }
    // Nearly any change fails the first hash, and this plays on from it.
    let mut playback = Playback::<MatchFormat>::new(recording.clone())?;
    playback.stop_checking();
    playback.seek(*all.end())
}
