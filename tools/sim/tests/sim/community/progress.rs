use Statistic::*;

use super::*;

fn short_rounds() -> Club {
    Club::open(json!({"hide_seconds": 2, "round_seconds": 3, "intermission_seconds": 20}))
}

fn counts(club: &Club, who: usize) -> Vec<(Statistic, u32)> {
    Statistic::ALL
        .iter()
        .map(|which| (*which, club.stored(who).get(*which)))
        .filter(|(_, count)| *count > 0)
        .collect()
}

#[test]
fn a_round_counts_when_it_is_over_and_its_achievements_are_announced() {
    let mut club = short_rounds();
    wait_for(&mut club.network, Phase::Hide);
    for action in [Action::Become(PieceId(0)), Action::Taunt(None)] {
        let (mut press, bob) = (Some(action), club.nodes[BOB]);
        (0..130).for_each(|_| {
            club.network.tick(|nth, _, _| {
                Some(Controls { action: press.take_if(|_| nth == bob), ..Controls::default() })
            })
        });
    }
    assert_eq!(counts(&club, BOB), []);
    club.wait_until(|club| club.stored(BOB).get(Played) == 1);
    assert_eq!(
        counts(&club, BOB),
        [(Played, 1), (Won, 1), (AsProp, 1), (Survived, 1), (Disguises, 1), (Taunts, 1)]
    );
    assert_eq!(counts(&club, ANN), [(Played, 1), (AsHunter, 1)]);

    wait(&mut club.network, 10);
    assert_eq!(club.heard(ANN), "* Bob earned \"Nothing to see here\"");
    assert_eq!(
        club.notices(BOB).rfind(|notice| matches!(notice, Notice::Progress(_))),
        Some(&Notice::Progress(club.stored(BOB)))
    );
    club.does(ANN, "/stats bob", "rounds won 1");
    club.does(ANN, "/stats", "rounds won 0");
    club.does(ANN, "/top", "Rounds won: 1. Bob 1");
    club.cannot(ANN, "/top luck", "most_finds");
}

#[test]
fn leaving_just_before_the_end_earns_no_win_and_dodges_no_loss() {
    let mut club = short_rounds();
    club.join(3);
    wait_for(&mut club.network, Phase::Seek);
    wait(&mut club.network, 3 * TICK_RATE - 20);
    club.leave(BOB);
    club.wait_until(|club| club.stored(3).get(Won) == 1);
    assert_eq!(counts(&club, BOB), [(Played, 1), (AsProp, 1), (Deaths, 1)]);

    let mut club = short_rounds();
    wait_for(&mut club.network, Phase::Seek);
    wait(&mut club.network, 3 * TICK_RATE - 20);
    club.leave(ANN);
    club.wait_until(|club| club.stored(BOB).get(Won) == 1);
    assert_eq!(counts(&club, ANN), [(Played, 1), (AsHunter, 1), (Deaths, 1)]);
}

#[test]
fn the_statistics_of_real_play_are_those_of_the_hosts_own_events_and_of_a_recount() {
    let mut club = Club::open(
        json!({"hide_seconds": 5, "round_seconds": 40, "rounds_per_map": 6, "auto_taunt_seconds": 10}),
    );
    assert_eq!([club.join(2), club.join(3)], [None, None]);
    let (mut bots, mut expected) = ([0, 1, 2, 3].map(BotPlayer::new), [[0; 5]; 4]);
    while state(&club.network).phase != Phase::Over {
        let now = club.network.now();
        club.network.tick(|nth, arena, view| bots[nth].think(now, arena, view));
        for event in club
            .network
            .server
            .host()
            .unwrap()
            .runner()
            .events()
            .iter()
            .filter(|_| state(&club.network).round > 0)
        {
            let mut count = |player: Option<PlayerId>, column: usize| {
                player.into_iter().for_each(|player| expected[player.0 as usize][column] += 1)
            };
            match event.what {
                What::Out { cause: Cause::Found, by, .. } => {
                    (count(by, 0), count(event.player, 1)).0
                }
                What::Decoy { .. } => count(event.player, 2),
                What::Disguised { .. } if state(&club.network).phase.is_in_play() => {
                    count(event.player, 3)
                }
                What::Taunted { is_forced: true, .. } => count(event.player, 4),
                _ => {}
            }
        }
    }
    let club = club.restart(Duration::ZERO, |folder| {
        let clerk =
            Clerk::open(Folders::beside(folder.join("server.json")), Limits::default()).unwrap();
        assert_eq!(clerk.recount(), Default::default());
    });
    assert_eq!(
        [0, 1, 2, 3].map(|who| [Finds, TimesFound, Decoys, Disguises, ForcedTaunts]
            .map(|which| club.stored(who).get(which))),
        expected
    );
    assert!(
        expected[ANN][0] > 0 && expected[BOB][3] > 0 && club.stored(ANN).get(Played) == 6,
        "{expected:?}"
    );
}

#[test]
fn a_prop_who_is_respawned_has_not_survived() {
    let mut club = short_rounds();
    club.join(3);
    wait_for(&mut club.network, Phase::Hide);
    club.does(ANN, "/slay bob", "is out");
    club.does(ANN, "/respawn bob", "new body");
    club.wait_until(|club| club.stored(3).get(Survived) == 1);
    assert_eq!(counts(&club, BOB), [(Played, 1), (Won, 1), (AsProp, 1), (Deaths, 1)]);
}
