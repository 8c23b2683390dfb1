//! The host alone, with wild players, its own bots, and any act at any time.

use anyhow::{Context, Result, ensure};
use ph_host::{Archive, Host, Secret, Skill};
use ph_math::Rng;
use ph_rules::{
    Act, Body, Decree, Outfit, PlayerId, Surroundings, TICK_RATE, View, Viewer, What, Wish,
};

use super::wild::Wild;
use super::{Coverage, Draw, Run, Secrets, Watch, draw_content, name, verify};

const WISHES: [Wish; 3] = [Wish::Any, Wish::Prop, Wish::Hunter];

pub(super) struct Alone {
    rng: Rng,
    game: Match,
    coverage: Coverage,
}

struct Match {
    host: Host,
    archive: Archive,
    watch: Watch,
    people: Vec<Person>,
    /// The mean number of ticks from one act to the next.
    calm: u32,
}

struct Person {
    id: PlayerId,
    wild: Wild,
    view: View,
    secrets: Secrets,
    /// What their own view says that the next tick will make of their body.
    predicted: Option<Body>,
}

impl Alone {
    pub(super) fn new(mut rng: Rng) -> Self {
        Self { game: Match::new(&mut rng), rng, coverage: Coverage::default() }
    }

    fn verify(&mut self) -> Result<()> {
        self.coverage.recordings_verified += 1;
        verify(&self.recording())
    }
}

impl Run for Alone {
    fn tick(&mut self) -> Result<()> {
        if self.game.host.is_over() {
            self.verify()?;
            self.game = Match::new(&mut self.rng);
        }
        // Acts that share a tick are the likeliest to surprise one another.
        let is_due = self.game.host.state().tick + 1 >= self.game.host.state().phase_ends;
        let mut calm = if is_due { 8 } else { self.game.calm };
        while self.rng.one_in(calm) {
            self.game.act(&mut self.rng);
            calm = 3;
        }
        self.game.tick(&mut self.coverage)
    }

    fn finish(&mut self) -> Result<Coverage> {
        self.verify().map(|()| self.coverage.clone())
    }

    fn recording(&mut self) -> Vec<u8> {
        self.game.archive.finish(&mut self.game.host);
        self.game.archive.written().into()
    }
}

impl Match {
    fn new(rng: &mut Rng) -> Self {
        let mut host = Host::new(draw_content(rng), Secret::from_number(rng.bits()));
        host.bot_skill = rng.one_of(&[Skill::Easy, Skill::Normal, Skill::Hard]);
        let mut archive = Archive::unthreaded(None);
        archive.begin(&host);
        let headcount = if rng.one_in(200) { 66 } else { rng.one_of(&[1, 2, 2, 3, 4, 8]) };
        let people = (0..headcount).map(|_| Person::new(&mut host, rng)).collect();
        let calm = rng.one_of(&[1, 10, 60]) * TICK_RATE;
        Self { watch: Watch::new(host.state()), host, archive, people, calm }
    }

    fn act(&mut self, rng: &mut Rng) {
        let person = self.people[rng.below(self.people.len() as u32) as usize].id;
        let anybody = rng.pick(&self.host.state().players).map_or(person, |player| player.id);
        let act = match rng.below(18) {
            0 => Act::Drop(person),
            1 => Act::Leave(person),
            2 => Act::Wish(person, rng.one_of(&WISHES)),
            3 => Act::Dress(person, Outfit::pick([(); 3].map(|()| rng.bits() as u8))),
            4 => Act::Decree(anybody, Decree::Slay),
            5 => Act::Decree(anybody, Decree::Respawn),
            6 => Act::Decree(anybody, Decree::Freeze(rng.one_in(2))),
            7 => Act::Decree(anybody, Decree::Rename(name(rng.below(100)))),
            8 => Act::LightTheBeacon,
            // Mostly arrivals, so that the match stays full.
            9..13 => Act::Return(person),
            _ => joining(person, rng),
        };
        if let Act::Decree(player, Decree::Respawn) = act {
            self.watch.respawned.push(player);
        }
        self.host.act(act);
    }

    fn tick(&mut self, coverage: &mut Coverage) -> Result<()> {
        self.people.iter_mut().for_each(|person| person.play(&mut self.host));
        self.host.tick();
        self.archive.follow(&mut self.host);
        coverage.count(&self.host);
        let (host, tick) = (&self.host, self.host.state().tick);
        self.watch.check(host.arena(), host.state(), host.runner().events())?;
        self.people.iter_mut().try_for_each(|person| {
            let id = person.id.0;
            person.check(host, coverage).with_context(|| format!("tick {tick}: player {id}"))
        })
    }
}

impl Person {
    fn new(host: &mut Host, rng: &mut Rng) -> Self {
        let (id, (view, secrets, predicted)) = (host.new_id(), Default::default());
        host.act(joining(id, rng));
        Self { id, wild: Wild::new(rng), view, secrets, predicted }
    }

    fn play(&mut self, host: &mut Host) {
        let (arena, controls) = (host.arena(), self.wild.controls(host.arena(), &self.view));
        self.predicted = self.view.body;
        if let Some(body) = &mut self.predicted {
            body.predict(arena, &controls, &Surroundings::of(arena, &self.view, body));
        }
        host.control(self.id, controls);
    }

    fn check(&mut self, host: &Host, coverage: &mut Coverage) -> Result<()> {
        let (arena, viewer) = (host.arena(), Viewer::Player(self.id));
        self.view.update(arena, host.state(), host.runner().events(), viewer);
        let Some(me) = self.view.standing(self.id) else {
            self.secrets = Secrets::default();
            return Ok(());
        };
        coverage.views_checked += u64::from(self.secrets.check(arena.settings(), &self.view)?);

        let is_new = self.view.events.iter().any(|event| {
            event.player == Some(self.id) && matches!(event.what, What::Spawned { .. })
        });
        if let Some((predicted, truth)) = self.predicted.zip(self.view.body)
            && !(is_new || me.is_dropped)
        {
            coverage.predictions_checked += 1;
            ensure!(
                (predicted.motion, predicted.shape()) == (truth.motion, truth.shape()),
                "the prediction is {predicted:?}, but the host has {truth:?}"
            );
        }
        Ok(())
    }
}

fn joining(player: PlayerId, rng: &mut Rng) -> Act {
    Act::Join { player, name: name(player.0), is_bot: false, wish: rng.one_of(&WISHES) }
}
