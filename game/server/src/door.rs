//! The password, and the limit on guessing it.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use ph_protocol::Denial;

const MAX_GUESSES: u32 = 3;
const GUESSES_FORGOTTEN_AFTER: Duration = Duration::from_secs(10);
const MAX_GUESSERS: usize = 1024;

#[derive(Default)]
pub(crate) struct Door {
    /// Each address's wrong guesses, and when the last was.
    guesses: BTreeMap<IpAddr, (u32, Duration)>,
}

impl Door {
    pub(crate) fn check(
        &mut self,
        now: Duration,
        from: IpAddr,
        password: &str,
        guess: &str,
    ) -> Result<(), Denial> {
        self.guesses.retain(|_, (_, last)| now < *last + GUESSES_FORGOTTEN_AFTER);
        let wrong = self.guesses.get(&from).map_or(0, |(wrong, _)| *wrong);
        if wrong >= MAX_GUESSES || self.guesses.len() >= MAX_GUESSERS {
            return Err(Denial::TooManyGuesses);
        }
        if !is_the_secret(password, guess) {
            self.guesses.insert(from, (wrong + 1, now));
            return Err(Denial::Password);
        }
        Ok(())
    }
}

/// Hashes are compared in constant time.
pub(crate) fn is_the_secret(secret: &str, guess: &str) -> bool {
    blake3::hash(secret.as_bytes()) == blake3::hash(guess.as_bytes())
}
