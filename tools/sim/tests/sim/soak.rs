use ph_sim::soak::{Coverage, Secrets, Watch, soak};

use super::*;

fn passes(seed: u64, seconds: u32) -> Coverage {
    let outcome = soak(seed, seconds * TICK_RATE);
    outcome.unwrap_or_else(|failure| panic!("seed {seed}: {:#}", failure.cause))
}

#[test]
fn a_quick_soak_passes_and_tries_every_kind_of_event() {
    let mut all = Coverage::default();
    (0..24).for_each(|seed| all.add(&passes(seed, 90)));
    assert_eq!(all.untried(), [""; 0]);
    assert!(all.crashes > 0 && all.disk_faults > 0 && all.networked_ticks > 0, "{all}");
    assert!(all.predictions_checked > 100_000 && all.views_checked > 20_000, "{all}");
}

#[test]
fn a_seed_repeats_its_run_through_the_network_too() {
    for seed in [31, 32] {
        assert_eq!(passes(seed, 40), passes(seed, 40));
    }
}

/// A seek, in which player 0 is a hurt, disguised prop and player 1 hunts.
fn seek() -> (Arena, State) {
    let wishes = [Wish::Prop, Wish::Hunter];
    let mut network = network(YARD, "hide_seconds=1", conditions(0, 0, 0.0), 1, &wishes);
    wait_for(&mut network, Phase::Hide);
    let disguise = Controls { action: Some(Action::Become(PieceId(0))), ..Controls::default() };
    (0..20).for_each(|_| network.tick(|_, _, _| Some(disguise)));
    wait_for(&mut network, Phase::Seek);
    let mut state = state(&network).clone();
    state.players[0].body.as_mut().unwrap().health = Health(Fx::HALF);
    (network.server.host().unwrap().arena().under(state.shuffle), state)
}

#[test]
fn each_check_of_the_state_fails_on_its_fault() {
    let (arena, sound) = seek();
    let prop = sound.players[0].id;
    let fault = |events: &[What], change: fn(&mut State)| {
        let (mut watch, mut state) = (Watch::new(&sound), sound.clone());
        change(&mut state);
        let events: Vec<_> =
            events.iter().map(|&what| Event { player: Some(prop), what }).collect();
        let mut ticks = (0..400 * TICK_RATE).map(|_| watch.check(&arena, &state, &events));
        format!("{:#}", ticks.find_map(Result::err).unwrap())
    };
    fn body(state: &mut State) -> &mut Body {
        state.players[0].body.as_mut().unwrap()
    }
    for (found, words) in [
        (fault(&[], |_| {}), "past its time"),
        (fault(&[], |state| body(state).motion.position.y -= Fx::milli(5)), "in a solid"),
        (fault(&[], |state| body(state).health.0 += Fx::milli(1)), "health rose"),
        (fault(&[What::Spawned { side: Side::Props }], |_| {}), "second life"),
        (fault(&[], |state| state.players[0].body = None), "a side gone"),
        (fault(&[], |state| (state.phase, state.phase_ends) = (Phase::WarmUp, Tick(0))), "start"),
    ] {
        assert!(found.contains(words), "{found}");
    }
}

#[test]
fn each_check_of_a_hunters_view_fails_on_its_leak() {
    let (arena, state) = seek();
    let [props, sound] =
        [0, 1].map(|nth| View::new(&arena, &state, &[], Viewer::Player(state.players[nth].id)));
    let leaks = |view: View| {
        let mut secrets = Secrets::default();
        assert!((0..200).all(|_| secrets.check(arena.settings(), &sound).unwrap()));
        secrets.check(arena.settings(), &view).is_err()
    };
    let told = |what| View { events: vec![Event { player: props.me, what }], ..sound.clone() };
    let mut scored = sound.clone();
    scored.standings[0].points += 1;

    assert!(!leaks(sound.clone()));
    // A prop whose standing is still the last round's, as in a crowd.
    assert!(!leaks(View { body: props.body, sightings: props.sightings.clone(), ..sound.clone() }));
    assert!(leaks(View { sightings: props.sightings.clone(), ..sound.clone() }));
    assert!(leaks(View { phase: Phase::Hide, ..sound.clone() }));
    assert!(leaks(told(What::Beacon { at: Vec3::ZERO })) && leaks(told(What::Hurt { damage: 1 })));
    assert!(leaks(scored));
}
