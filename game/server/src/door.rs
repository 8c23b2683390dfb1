//! The password, and the limits on guessing it and on joining again and again.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use ph_net::Address;
use ph_protocol::Denial;

use crate::allowance::take_turn;

const MAX_GUESSES: u32 = 3;
const GUESSES_FORGOTTEN_AFTER: Duration = Duration::from_secs(10);
/// A full server's players may share one address, and all come back at once.
const JOINS_AT_ONCE: u32 = 128;
const BETWEEN_JOINS: Duration = Duration::from_secs(1);
const MAX_CALLERS: usize = 1024;

#[derive(Default)]
struct Caller {
    wrong_guesses: u32,
    guesses_forgotten_at: Duration,
    /// When its allowance of joins is next whole.
    rested_at: Duration,
}

/// By household.
#[derive(Default)]
pub(crate) struct Door(BTreeMap<IpAddr, Caller>);

impl Door {
    pub(crate) fn check_password(
        &mut self,
        now: Duration,
        from: Address,
        password: &str,
        guess: &str,
    ) -> Result<(), Denial> {
        // Opening a link tries with none, and a house full of friends may all do that at once.
        if guess.is_empty() {
            return Err(Denial::NeedsPassword);
        }
        let caller = self.caller(from);
        if now >= caller.guesses_forgotten_at {
            caller.wrong_guesses = 0;
        }
        if caller.wrong_guesses >= MAX_GUESSES {
            return Err(Denial::TooManyGuesses);
        }
        if !is_the_secret(password, guess) {
            caller.wrong_guesses += 1;
            caller.guesses_forgotten_at = now + GUESSES_FORGOTTEN_AFTER;
            return Err(Denial::Password);
        }
        Ok(())
    }

    /// Each join is a write to the disk, and perhaps a new player to remember.
    pub(crate) fn count_join(&mut self, now: Duration, from: Address) -> Result<(), Denial> {
        let may = take_turn(&mut self.caller(from).rested_at, now, BETWEEN_JOINS, JOINS_AT_ONCE);
        if may { Ok(()) } else { Err(Denial::TooManyJoins) }
    }

    /// With too many, the one with the least held against it is forgotten, so that a crowd shuts nobody out.
    fn caller(&mut self, from: Address) -> &mut Caller {
        if self.0.len() >= MAX_CALLERS && !self.0.contains_key(&from.household()) {
            let clear_at = |caller: &Caller| caller.rested_at.max(caller.guesses_forgotten_at);
            let least = self.0.iter().min_by_key(|(_, caller)| clear_at(caller));
            least.map(|(ip, _)| *ip).and_then(|ip| self.0.remove(&ip));
        }
        self.0.entry(from.household()).or_default()
    }
}

/// Hashes are compared in constant time.
pub(crate) fn is_the_secret(secret: &str, guess: &str) -> bool {
    blake3::hash(secret.as_bytes()) == blake3::hash(guess.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Duration = Duration::from_secs(1000);

    fn from(network: u16, machine: u16) -> Address {
        Address::Udp(([0x2001, 0xdb8, 0, network, 0, 0, 0, machine], 1).into())
    }

    #[test]
    fn the_addresses_of_one_ipv6_network_share_their_guesses_and_a_crowd_shuts_nobody_else_out() {
        let mut door = Door::default();
        let mut guess = |from, guess| door.check_password(NOW, from, "sesame", guess).err();
        assert!((0..3).all(|machine| guess(from(0, machine), "open") == Some(Denial::Password)));
        assert_eq!(guess(from(0, 3), "sesame"), Some(Denial::TooManyGuesses));
        assert!((1..3000).all(|network| guess(from(network, 0), "open").is_some()));
        assert_eq!(guess(from(3000, 0), "sesame"), None);
        assert_eq!(door.0.len(), MAX_CALLERS);
    }

    #[test]
    fn coming_with_no_password_is_no_guess() {
        let mut door = Door::default();
        let mut guess = |guess| door.check_password(NOW, from(0, 0), "sesame", guess).err();
        assert!((0..9).all(|_| guess("") == Some(Denial::NeedsPassword)));
        assert_eq!([guess("open"), guess("sesame")], [Some(Denial::Password), None]);
    }

    #[test]
    fn an_address_may_join_many_times_at_once_and_then_once_a_second() {
        let mut door = Door::default();
        let mut joins = |now, from| (0..200).filter(|_| door.count_join(now, from).is_ok()).count();
        assert_eq!([joins(NOW, from(0, 0)), joins(NOW, from(1, 0))], [128, 128]);
        assert_eq!(joins(NOW + Duration::from_secs(3), from(0, 0)), 3);
    }
}
