//! A server with a folder, an admin and a second player, run by its chat.

mod chat;
mod keeping;
mod maps;
mod moderation;
mod progress;
mod running;
mod voice;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use ph_host::Level;
use ph_player::Ending;
use ph_protocol::{Ballot, Denial, Line, Notice, ToHost};
use ph_recording::{Statistic, Statistics};
use ph_server::{Clerk, Config, ConfigFile, Folders, Limits, ListenOptions};
use serde_json::{Value, json};

use super::*;

const ANN: usize = 0;
const BOB: usize = 1;
const NAMES: [&str; 4] = ["Ann", "Bob", "Bobby Tables", "Cat"];
const MAPS: [&str; 3] = ["yard", "lawn", "patio"];

struct Club {
    network: Network,
    folder: tempfile::TempDir,
    keys: [Keypair; 4],
    /// Each person's latest client.
    nodes: [usize; 4],
}

impl Club {
    /// Ann is its admin, and she and Bob are on.
    fn open(rules: Value) -> Self {
        let mut club = Self::empty(rules);
        let log = club.log();
        let code = log.split_once("/claim ").unwrap().1.lines().next().unwrap();
        assert_eq!([club.join(ANN), club.join(BOB)], [None, None]);
        club.does(ANN, &format!("/claim {code}"), "You are an admin");
        club
    }

    fn empty(rules: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        MAPS.into_iter()
            .for_each(|id| write_map(folder.path().join(format!("maps/pack/{id}.json")), id));
        let mut all = json!({"minimum_players": 0, "warmup_seconds": 2, "intermission_seconds": 1, "hide_seconds": 600});
        all.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
        let config = json!({"maps": MAPS, "shuffle_maps": false, "rules": all});
        fs::write(folder.path().join("server.json"), format!("{config:#}")).unwrap();
        Self {
            network: start(&folder, Duration::ZERO),
            folder,
            keys: [(); 4].map(|()| Keypair::generate()),
            nodes: [0; 4],
        }
    }

    /// Stops the server, lets `meanwhile` at its folder, and starts it `later` by the time of day.
    fn restart(mut self, later: Duration, meanwhile: impl FnOnce(&std::path::Path)) -> Self {
        self.network.server.close(self.network.now());
        wait(&mut self.network, 2);
        drop(self.network);
        meanwhile(self.folder.path());
        Self { network: start(&self.folder, later), ..self }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn config(&self) -> Config {
        ConfigFile(self.path("server.json")).read().unwrap().unwrap()
    }

    fn id(&self, who: usize) -> ph_net::Fingerprint {
        self.keys[who].fingerprint()
    }

    fn greet(&mut self, who: usize, greeting: impl Into<ToHost>) -> Option<Denial> {
        self.nodes[who] = self.network.connect(self.keys[who].clone(), greeting);
        wait(&mut self.network, 40);
        self.denial(who)
    }

    fn join_as(&mut self, who: usize, name: &str) -> Option<Denial> {
        let wish = if who == ANN { Wish::Hunter } else { Wish::Prop };
        self.greet(who, Join { wish, ..Join::new(name.parse().unwrap()) })
    }

    fn join(&mut self, who: usize) -> Option<Denial> {
        self.join_as(who, NAMES[who])
    }

    fn leave(&mut self, who: usize) {
        let now = self.network.now();
        self.network.nodes[self.nodes[who]].client.leave(now);
        wait(&mut self.network, 5);
    }

    fn denial(&self, who: usize) -> Option<Denial> {
        self.network.nodes[self.nodes[who]].client.ending.clone().map(|ending| match ending {
            Ending::Denied(denial) => denial,
            other => panic!("{other}"),
        })
    }

    fn notices(&self, who: usize) -> impl DoubleEndedIterator<Item = &Notice> {
        self.network.nodes[self.nodes[who]].client.notices.iter()
    }

    /// The lines since the last call. The server's own are marked with a star.
    fn heard(&mut self, who: usize) -> String {
        let show = |Line { from, text }: &Line| {
            from.map_or(format!("* {text}"), |name| format!("{name}: {text}"))
        };
        let lines: Vec<String> = self
            .notices(who)
            .filter_map(
                |notice| if let Notice::Line(line) = notice { Some(show(line)) } else { None },
            )
            .collect();
        self.network.nodes[self.nodes[who]]
            .client
            .notices
            .retain(|notice| !matches!(notice, Notice::Line(_)));
        lines.join("\n")
    }

    fn say(&mut self, who: usize, text: &str) -> String {
        self.heard(who);
        self.network.nodes[self.nodes[who]].client.say(text);
        wait(&mut self.network, 30);
        self.heard(who)
    }

    #[track_caller]
    fn does(&mut self, who: usize, command: &str, part: &str) {
        let answer = self.say(who, command);
        assert!(answer.contains(part) && !answer.contains("Not done"), "{command}: {answer}");
    }

    #[track_caller]
    fn cannot(&mut self, who: usize, command: &str, part: &str) {
        let answer = self.say(who, command);
        assert!(answer.starts_with("* Not done: ") && answer.contains(part), "{command}: {answer}");
    }

    fn log(&mut self) -> String {
        self.network
            .server
            .log
            .take()
            .iter()
            .map(|(level, text)| format!("{level} {text}\n"))
            .collect()
    }

    fn player(&self, name: &str) -> &Player {
        state(&self.network).players.iter().find(|player| player.name.as_str() == name).unwrap()
    }

    fn map(&self) -> &str {
        &self.network.server.host().unwrap().arena().content().map.id
    }

    fn stored(&self, who: usize) -> Statistics {
        Clerk::peek(&Folders::beside(self.path("server.json")), self.id(who)).unwrap()
    }

    #[track_caller]
    fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let step = |_| {
            wait(&mut self.network, 1);
            is_so(self)
        };
        assert!((0..10_000).any(step));
    }
}

fn start(folder: &tempfile::TempDir, later: Duration) -> Network {
    let folders = Folders::beside(folder.path().join("server.json"));
    let mut setup = Setup::read(&folders, &ListenOptions::default(), &[]).unwrap();
    setup.epoch += later;
    Network::new(setup, Some(folders), conditions(20, 0, 0.0), 1).unwrap()
}

/// The yard, under another id.
fn write_map(path: PathBuf, id: &str) {
    let mut map: Value = serde_json::from_str(&fs::read_to_string(YARD).unwrap()).unwrap();
    (map["id"], map["name"]) = (id.into(), format!("The {id}").into());
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, map.to_string()).unwrap();
}
