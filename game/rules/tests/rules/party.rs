//! What the party preset's golden scenes cannot show.

use ph_content::{Content, Override, Settings, load_map};

use crate::yard::*;

#[test]
fn the_preset_turns_on_its_settings_and_overrides_none_that_was_given() {
    let with =
        |texts: &[&str]| Settings::with(texts.iter().map(|text| text.parse().unwrap())).unwrap();
    let its = [
        "beacon_seconds_left=15",
        "beacon_props_left=0",
        "clones_per_round=2",
        "heal_on_find=25",
        "found_props_hunt=true",
        "last_prop_weapon=shotgun",
        "furniture_shuffle=0.15",
    ];
    assert_eq!(
        Settings { preset: ph_content::Preset::Classic, ..with(&["preset=party"]) },
        with(&its)
    );
    assert_eq!(with(&["last_prop_weapon=none", "preset=party"]).last_prop_weapon, None);
    assert_eq!(with(&["preset=party", "preset=classic"]), Settings::default());
}

#[test]
fn a_shuffle_takes_its_share_of_the_small_furniture_and_leaves_nothing_in_the_air() {
    let home = |share: &str| {
        Arena::new(
            Content::new(
                load_map("ph_home".as_ref()).unwrap().map,
                &[Override::new("furniture_shuffle", share)],
            )
            .unwrap(),
        )
    };
    let absent = |arena: &Arena, number: u16| {
        let arena = arena.under(Shuffle(number));
        arena.pieces().map(|(id, _)| id).filter(|id| !arena.is_there(*id)).collect::<Vec<_>>()
    };
    let (bare, some) = (home("1").under(Shuffle(1)), home("0.15"));
    let small = absent(&bare, 1).len();
    let taken: usize = (1..=100).map(|number| absent(&some, number).len()).sum();
    assert!(small > 100 && (14 * small..16 * small).contains(&taken), "{taken} of {small}");
    assert!(absent(&some, 0).is_empty() && absent(&some, 1) != absent(&some, 2));

    for (id, piece) in bare.pieces().filter(|(id, _)| bare.is_there(*id)) {
        let down = ph_physics::Ray::between(
            piece.placed.origin + v(0.0, 0.01, 0.0),
            piece.placed.origin - v(0.0, 0.03, 0.0),
        );
        let [before, after] = [&some, &bare].map(|arena| {
            arena.world().only(|surface| *surface != Surface::Piece(id)).cast(&down).is_some()
        });
        assert_eq!(before, after, "{:?}", piece.placed);
    }
}

#[test]
fn a_clone_does_not_shield_the_prop_who_stands_in_it_and_a_new_round_has_none() {
    let mut yard = Yard::seek(2, "clones_per_round=1 round_seconds=3");
    let (prop, hunter) = if yard.hunters() == [0] { (BOB, ANN) } else { (ANN, BOB) };
    yard.wear(prop, CHAIR);
    yard.press(prop, Action::Clone);
    let at = yard.body(prop).motion.position + v(0.0, 0.45, 0.0);
    yard.shoot(hunter, at);
    assert_eq!((yard.health(prop), yard.health(hunter), yard.state.clones.len()), (88, 100, 1));
    yard.wait(20 * TICK_RATE);
    yard.start_round(1);
    assert!(yard.state.round == 2 && yard.state.clones.is_empty());
}
