//! A real server and its clients, through bad weather, a failing disk and a crash.

use std::fs;
use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use ph_content::Content;
use ph_math::Rng;
use ph_net::{Carrier, Conditions, Keypair};
use ph_protocol::Join;
use ph_record::Recording;
use ph_rules::{Arena, Controls, Name, TICK_RATE, View};
use ph_server::{Clerk, Limits, Setup};

use super::disk::Disk;
use super::wild::Wild;
use super::{Coverage, Draw, Run, Secrets, Watch, draw_content, map, name, settings, verify};
use crate::{Network, Node};

const TICKS_BETWEEN_MISHAPS: u32 = 4 * TICK_RATE;
/// Long enough to give up on a dead link, join again and fetch a map.
const TICKS_TO_RECOVER: u32 = 60 * TICK_RATE;
const CHAT: [&str; 7] = ["/hunter", "/prop", "/any", "/rtv", "/vote 1", "/stats", "Behind you"];

pub(super) struct Networked {
    rng: Rng,
    content: Content,
    disk: Disk,
    /// `None` only between a server's end and the next one's start.
    network: Option<Network>,
    people: Vec<Person>,
    /// The present match's.
    watch: Option<(Arc<Arena>, Watch)>,
    ticks_to_the_crash: Option<u32>,
    /// False after a crash with the ledger broken. The players keep their rounds, but who was who is lost.
    can_recount: bool,
    /// An earlier match's recording that was found wrong.
    suspect: Option<Vec<u8>>,
    coverage: Coverage,
}

struct Person {
    key: Keypair,
    name: Name,
    wild: Wild,
    /// Their latest client.
    node: Option<usize>,
    secrets: Option<(Arc<Arena>, Secrets)>,
}

impl Networked {
    pub(super) fn new(mut rng: Rng, ticks: u32) -> Result<Self> {
        let person = |nth| {
            let (key, wild) = (Keypair::generate(), Wild::new(&mut rng));
            Person { key, name: name(nth), wild, node: None, secrets: None }
        };
        let mut people: Vec<Person> = (0..6).map(person).collect();
        people.truncate(rng.one_of(&[2, 3, 4, 6]));
        let mut run = Self {
            content: draw_content(&mut rng),
            ticks_to_the_crash: Some(rng.below(ticks)),
            disk: Disk::new()?,
            rng,
            network: None,
            people,
            watch: None,
            can_recount: true,
            suspect: None,
            coverage: Coverage::default(),
        };
        run.start_the_server()?;
        Ok(run)
    }

    fn network(&mut self) -> &mut Network {
        self.network.as_mut().expect("the server is running")
    }

    fn start_the_server(&mut self) -> Result<()> {
        let (mut setup, other) = (Setup::playing(&self.content), map::draw(&mut self.rng));
        setup.stock.maps.entry(other.id.clone()).or_insert(other);
        let (folders, weather) = (Some(self.disk.folders()), any_weather(&mut self.rng));
        self.network = Some(Network::new(setup, folders, weather, self.rng.bits())?);
        self.people.iter_mut().for_each(|person| person.node = None);
        self.bring_everybody_back();
        Ok(())
    }

    /// Nothing is closed or saved. The disk comes back with the machine, perhaps with a file torn.
    fn crash(&mut self) -> Result<()> {
        self.stop_counting();
        self.coverage.crashes += 1;
        self.can_recount = !self.disk.has_a_broken_ledger();
        self.disk.mend()?;
        if self.rng.one_in(2) {
            self.disk.tear(self.people[0].key.fingerprint())?;
        }
        self.start_the_server()
    }

    fn stop_counting(&mut self) {
        let nodes = self.network.take().into_iter().flat_map(|network| network.nodes);
        self.coverage.predictions_checked +=
            nodes.map(|node| node.client.stats().hull_checks).sum::<u64>();
    }

    fn connect(&mut self, who: usize) {
        let (carrier, person) =
            (self.rng.one_of(&[Carrier::Udp, Carrier::Stream]), &self.people[who]);
        let (key, join) = (person.key.clone(), Join::new(person.name));
        self.at_the_client(who, |old| old.is_on = false);
        self.network().carrier = carrier;
        self.people[who].node = Some(self.network().connect(key, join));
    }

    fn node(&mut self, who: usize) -> Option<&mut Node> {
        self.people[who].node.map(|node| &mut self.network().nodes[node])
    }

    fn at_the_client(&mut self, who: usize, act: impl FnOnce(&mut Node)) {
        if let Some(node) = self.node(who) {
            act(node);
        }
    }

    fn bring_everybody_back(&mut self) {
        for who in 0..self.people.len() {
            match self.node(who).filter(|node| node.client.ending.is_none()) {
                Some(node) => node.is_on = true,
                None => self.connect(who),
            }
        }
    }

    fn mishap(&mut self) -> Result<()> {
        let (who, now) = (self.rng.below(self.people.len() as u32) as usize, self.network().now());
        match self.rng.below(20) {
            0 => self.at_the_client(who, |node| node.is_on = false),
            1 => self.at_the_client(who, |node| {
                node.client.leave(now);
                node.client.lose("it left".into());
            }),
            2 => self.connect(who),
            3..7 => self.bring_everybody_back(),
            7..10 => {
                let [up, down] = [(); 2].map(|()| any_weather(&mut self.rng));
                (self.network().up.conditions, self.network().down.conditions) = (up, down);
            }
            10 => {
                let noise: Vec<u8> =
                    (0..self.rng.below(200)).map(|_| self.rng.bits() as u8).collect();
                let node = self.people[who].node.unwrap_or_default();
                self.network().up.send(now, (node, noise.clone()));
                self.network().down.send(now, (node, noise));
            }
            11 => {
                self.coverage.disk_faults += 1;
                self.mend_the_disk()?;
                self.disk.break_a_part(&mut self.rng)?;
            }
            12 | 13 => self.mend_the_disk()?,
            14 | 15 => {
                let line = self.rng.one_of(&CHAT);
                self.at_the_client(who, |node| node.client.say(line));
            }
            _ => self.use_the_console(),
        }
        Ok(())
    }

    fn mend_the_disk(&mut self) -> Result<()> {
        let needs_a_save = self.disk.has_a_broken_ledger();
        self.disk.mend()?;
        if needs_a_save {
            self.network().server.console("save");
            self.network().do_chores();
        }
        Ok(())
    }

    fn use_the_console(&mut self) {
        let host = self.network.as_ref().and_then(|network| network.server.host());
        let player = host.and_then(|host| self.rng.pick(&host.state().players));
        let Some((id, name)) = player.map(|player| (player.id, player.name)) else { return };
        let line = match self.rng.below(12) {
            0 => format!("slay \"{name}\""),
            1 => format!("freeze \"{name}\""),
            2 => format!("kick \"{name}\""),
            3 => format!("rename \"{name}\" Renamed{}", self.rng.bits() as u16),
            4 | 5 => {
                if let Some((_, watch)) = &mut self.watch {
                    watch.respawned.push(id);
                }
                format!("respawn \"{name}\"")
            }
            6 | 7 => {
                let rules = settings::draw(&mut self.rng);
                let key = self.rng.one_of(&rules).key().to_owned();
                let rule = rules.iter().rfind(|rule| rule.key() == key);
                format!("set {key} {}", rule.map_or("", |rule| rule.value()))
            }
            _ => {
                self.rng.one_of(&["beacon", "beacon", "save", "backup", "status", "restart"]).into()
            }
        };
        self.network().server.console(&line);
    }

    fn play(&mut self) -> Result<()> {
        let Some(network) = &mut self.network else { bail!("the server is not running") };
        let (people, coverage, mut leak) = (&mut self.people, &mut self.coverage, None);
        network.tick(|node, arena, view| {
            let person = people.iter_mut().find(|person| person.node == Some(node))?;
            person.play(arena, view, coverage).map_err(|cause| leak = Some(cause)).ok()
        });
        network.server.log.take();
        leak.map_or(Ok(()), Err)?;
        if let Some(fault) = network.nodes.iter().find_map(|node| node.faults.first()) {
            bail!("a correction is unexplained: {fault}");
        }

        let Some(host) = network.server.host() else { return Ok(()) };
        self.watch.take_if(|(arena, _)| !Arc::ptr_eq(arena, host.arena()));
        let start = || Watch::new(&ph_rules::State::new(host.arena().settings()));
        let (arena, watch) = self.watch.get_or_insert_with(|| (host.arena().clone(), start()));
        if watch.has_seen(host.state()) {
            return Ok(());
        }
        self.coverage.count(host);
        self.coverage.networked_ticks += 1;
        watch.check(arena, host.state(), host.runner().events())?;
        // The last moment of a round is when a copy would have the most to give away.
        if host.state().phase.is_in_play() && host.state().tick + 1 == host.state().phase_ends {
            check_copies(network, watch)?;
        }
        Ok(())
    }

    /// Once nothing more goes wrong, everybody must get back into the match.
    fn recover(&mut self) -> Result<()> {
        self.mend_the_disk()?;
        let clear = Conditions { delay: Duration::from_millis(20), ..Conditions::default() };
        (self.network().up.conditions, self.network().down.conditions) = (clear, clear);
        for _ in 0..TICKS_TO_RECOVER {
            self.bring_everybody_back();
            self.play()?;
            let now = self.network().server.host().map(|host| host.state().tick.0);
            let is_in_step = |node: &mut Node| {
                now.is_some_and(|now| {
                    now > 60 && now.abs_diff(node.client.stats().host_tick.0) < 10
                })
            };
            if (0..self.people.len()).all(|who| self.node(who).is_some_and(is_in_step)) {
                return Ok(());
            }
        }
        let place = |node: &mut Node| (node.client.stats().host_tick.0, node.client.ending.clone());
        let places: Vec<_> = (0..self.people.len()).map(|who| self.node(who).map(place)).collect();
        bail!("a minute after the last fault, not all these clients are in step: {places:?}")
    }
}

impl Run for Networked {
    fn tick(&mut self) -> Result<()> {
        if self.ticks_to_the_crash == Some(0) {
            self.crash()?;
        }
        self.ticks_to_the_crash = self.ticks_to_the_crash.and_then(|left| left.checked_sub(1));
        if self.rng.one_in(TICKS_BETWEEN_MISHAPS) {
            self.mishap()?;
        }
        self.play()
    }

    fn finish(&mut self) -> Result<Coverage> {
        self.recover()?;
        self.suspect = Some(self.recording());
        self.network().do_chores();
        self.stop_counting();

        let folders = self.disk.folders();
        for path in ph_recording::matches_in(&folders.replays).unwrap_or_default() {
            verify(self.suspect.insert(fs::read(path)?))?;
            self.coverage.recordings_verified += 1;
        }
        let wrong = Clerk::open(folders, Limits::default())?.recount();
        ensure!(
            wrong == Default::default() || !self.can_recount,
            "the statistics are not the recordings': {wrong:?}"
        );
        Ok(self.coverage.clone())
    }

    fn recording(&mut self) -> Vec<u8> {
        let Some(network) = &mut self.network else {
            return self.suspect.take().unwrap_or_default();
        };
        network.server.close(network.now());
        network.server.archive.written().into()
    }
}

impl Person {
    fn play(
        &mut self,
        arena: &Arc<Arena>,
        view: &View,
        coverage: &mut Coverage,
    ) -> Result<Controls> {
        self.secrets.take_if(|(known, _)| !Arc::ptr_eq(known, arena));
        let (_, secrets) = self.secrets.get_or_insert_with(|| (arena.clone(), Secrets::default()));
        let is_guarded = secrets.check(arena.settings(), view);
        coverage.views_checked +=
            u64::from(is_guarded.with_context(|| format!("tick {}: {}", view.tick, self.name))?);
        Ok(self.wild.controls(arena, view))
    }
}

/// No player's copy of the recording may reach into the round that is being played.
fn check_copies(network: &Network, watch: &Watch) -> Result<()> {
    let copies = network.nodes.iter().filter_map(|node| node.recordings.last());
    let of_this_match = copies.filter(|copy| network.server.archive.written().starts_with(copy));
    let longest = of_this_match.max_by_key(|copy| copy.len()).cloned().unwrap_or_default();
    // One that does not open has no more than a part of the header.
    let last =
        Recording::open(Cursor::new(longest)).map(|copy| copy.last_tick()).unwrap_or_default();
    ensure!(
        last < watch.round_began(),
        "a player has the recording up to tick {last}, in the round"
    );
    Ok(())
}

fn any_weather(rng: &mut Rng) -> Conditions {
    let [delay, jitter] = [[0, 15, 50, 150], [0, 10, 30, 100]]
        .map(|choices| Duration::from_millis(rng.one_of(&choices)));
    let loss = rng.one_of(&[0.0, 0.0, 0.01, 0.02, 0.05, 0.05, 0.1, 0.2, 0.5, 1.0]);
    Conditions { delay, jitter, loss, duplication: rng.one_of(&[0.0, 0.01, 0.3]) }
}
