//! Who is let in.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use ph_net::Fingerprint;
use ph_protocol::{Denial, Join};
use ph_rules::Name;

const MAX_GUESSES: u32 = 3;
const GUESSES_FORGOTTEN_AFTER: Duration = Duration::from_secs(10);
const MAX_GUESSERS: usize = 1024;
const MAX_NAMES: usize = 100_000;

pub(crate) struct Door {
    /// Hashes are compared in constant time.
    password: Option<blake3::Hash>,
    /// Each address's wrong guesses, and when the last was.
    guesses: BTreeMap<IpAddr, (u32, Duration)>,
    /// In lower case.
    names: BTreeMap<String, Fingerprint>,
}

impl Door {
    pub(crate) fn new(password: Option<&str>) -> Self {
        let password = password
            .filter(|password| !password.is_empty())
            .map(|password| blake3::hash(password.as_bytes()));
        Self { password, guesses: BTreeMap::new(), names: BTreeMap::new() }
    }

    pub(crate) fn has_password(&self) -> bool {
        self.password.is_some()
    }

    /// A player who is let in has their name reserved.
    pub(crate) fn admit(
        &mut self,
        now: Duration,
        from: IpAddr,
        key: Fingerprint,
        join: &Join,
        has_room: bool,
    ) -> Result<(), Denial> {
        self.check_password(now, from, &join.password)?;
        join.name.as_str().parse::<Name>().map_err(|_| Denial::BadName)?;
        let name = join.name.as_str().to_lowercase();
        if self.names.get(&name).is_some_and(|owner| *owner != key) {
            return Err(Denial::NameTaken);
        }
        if !has_room {
            return Err(Denial::Full);
        }
        if self.names.len() < MAX_NAMES {
            self.names.insert(name, key);
        }
        Ok(())
    }

    fn check_password(&mut self, now: Duration, from: IpAddr, guess: &str) -> Result<(), Denial> {
        let Some(password) = self.password else { return Ok(()) };
        self.guesses.retain(|_, (_, last)| now < *last + GUESSES_FORGOTTEN_AFTER);
        let wrong = self.guesses.get(&from).map_or(0, |(wrong, _)| *wrong);
        if wrong >= MAX_GUESSES || self.guesses.len() >= MAX_GUESSERS {
            return Err(Denial::TooManyGuesses);
        }
        if blake3::hash(guess.as_bytes()) != password {
            self.guesses.insert(from, (wrong + 1, now));
            return Err(Denial::Password);
        }
        Ok(())
    }
}
