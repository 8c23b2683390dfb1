//! The vote for the next map.

use std::time::Duration;

use ph_content::plain;
use ph_protocol::{Ballot, Choice, Notice};
use ph_rules::Phase;

use super::{Present, Server};

const TIME_TO_VOTE: Duration = Duration::from_secs(20);

impl Server {
    /// Opens a vote in a map's last round or when most have asked, and acts on one that has closed.
    pub(super) fn run_the_poll(&mut self) {
        let Some(state) = self.host().map(|host| host.state()) else { return };
        let is_the_last_round =
            state.round >= self.content.settings.rounds_per_map && state.phase != Phase::WarmUp;
        let (people, poll) = (self.present().count(), self.rotation.poll.as_ref());
        let closes = poll.and_then(|poll| {
            poll.closes.map(|closes| closes <= self.now || poll.votes.len() >= people)
        });
        let is_asked_for = closes.is_none() && 2 * self.rotation.restless.len() > people;
        if closes == Some(true) {
            self.begin(self.next_map());
        } else if (is_asked_for || (is_the_last_round && poll.is_none() && people > 0))
            && self.rotation.open_poll(&self.content.map.id)
        {
            if let Some(poll) = &mut self.rotation.poll {
                poll.closes = is_asked_for.then_some(self.now + TIME_TO_VOTE);
            }
            self.announce(if is_asked_for {
                "Vote now: the map changes in 20 seconds"
            } else {
                "The vote for the next map is open"
            });
            self.send_the_poll();
        }
    }

    pub(super) fn send_the_poll(&mut self) {
        for Present { address, key, .. } in self.present().collect::<Vec<_>>() {
            let ballot = self.rotation.poll.as_ref().map(|poll| {
                let choice = |(place, id): (usize, &String)| Choice {
                    title: format!(
                        "{:.40}",
                        plain(self.stock.maps.get(id).map_or(id, |map| map.title()))
                    ),
                    votes: poll.votes_for(place) as u8,
                    is_mine: poll.votes.get(&key) == Some(&place),
                };
                Ballot {
                    choices: poll.choices.iter().enumerate().map(choice).collect(),
                    is_urgent: poll.closes.is_some(),
                }
            });
            self.notify(address, Notice::Ballot(ballot));
        }
    }
}
