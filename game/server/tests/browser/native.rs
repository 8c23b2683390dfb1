//! A native client on a thread of its own, which hunts when it is told to.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::Duration;

use ph_math::{Fx, Vec3};
use ph_net::Keypair;
use ph_player::Online;
use ph_protocol::{Invite, Join};
use ph_rules::{Aim, Controls, Figure, Side, View, What, Wish};

#[derive(Default)]
pub(crate) struct Seen {
    pub view: View,
    pub events: Vec<What>,
    /// Packets of it.
    pub speech: usize,
    pub may_fire: bool,
}

pub(crate) struct Hunter {
    seen: Arc<Mutex<Seen>>,
    thread: JoinHandle<Vec<String>>,
}

fn prop_in(view: &View) -> Option<Figure> {
    view.sightings.iter().find(|each| each.side == Side::Props).map(|each| each.figure)
}

impl Hunter {
    pub(crate) fn join(invite: &Invite) -> Self {
        let (seen, invite) = (Arc::<Mutex<Seen>>::default(), invite.clone());
        let shared = seen.clone();
        let play = move || {
            let join = Join { wish: Wish::Hunter, ..Join::new("Native".parse().unwrap()) };
            let mut online = Online::connect(&invite, Keypair::generate(), join, None).unwrap();
            while Arc::strong_count(&shared) > 1 {
                std::thread::sleep(Duration::from_millis(8));
                let mut seen = shared.lock().unwrap();
                online.receive();
                online.advance(|view| {
                    let way = prop_in(view)?.feet
                        - view.body?.motion.position
                        - Vec3::up(Fx::milli(1300));
                    Some(Controls { fire: seen.may_fire, ..Controls::idle(Aim::along(way)) })
                });
                seen.speech += online.client.speech.drain(..).count();
                for view in online.client.views.drain(..) {
                    seen.events.extend(view.events.iter().map(|event| event.what));
                    seen.view = view;
                }
            }
            std::mem::take(&mut online.faults)
        };
        Self { seen, thread: std::thread::spawn(play) }
    }

    pub(crate) fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap()
    }

    pub(crate) fn prop(&self) -> Option<Figure> {
        prop_in(&self.seen().view)
    }

    /// Gives its unexplained corrections.
    pub(crate) fn leave(self) -> Vec<String> {
        drop(self.seen);
        self.thread.join().unwrap()
    }
}
