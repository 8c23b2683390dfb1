use ph_content::Weapon;
use ph_sound::Effect;

use super::*;

fn volley(weapon: Weapon) -> Vec<Event> {
    (0..16).map(|nth| shot(nth, weapon, Vec3::milli(500 + 50 * nth as i32, 0, -500))).collect()
}

#[test]
fn sixteen_players_firing_point_blank_do_not_clip() {
    for (weapon, ticks) in [(Weapon::Smg, 6), (Weapon::Shotgun, 54)] {
        let mut stage = Stage::new();
        let frames: Frames = (0..10).flat_map(|_| stage.listen(&volley(weapon), ticks)).collect();
        println!("16 firing the {weapon}: a peak of {:.3}", peak(&frames));
        assert!((0.8..0.901).contains(&peak(&frames)));
    }
}

#[test]
fn a_flood_of_shots_does_not_cut_a_taunt_off() {
    let mut stage = Stage::new();
    stage.speakers.set_volumes(Volumes { effects: 0.0, ..FULL });
    let mut frames = stage.tick(&[taunt(KAZOO, at(0, -50))]);
    frames.extend((1..100).flat_map(|_| stage.tick(&volley(Weapon::Shotgun))));
    assert!(frames == Stage::new().listen(&[taunt(KAZOO, at(0, -50))], 100));
}

#[test]
fn a_volume_of_zero_silences_what_it_governs_and_no_more() {
    let heard = |volumes| {
        [taunt(KAZOO, at(0, -3)), shot(1, Weapon::Smg, at(0, -3))].map(|event| {
            let mut stage = Stage::new();
            stage.speakers.set_volumes(volumes);
            peak(&stage.listen(&[event], 10)) > 0.0
        })
    };
    assert_eq!(heard(Volumes::default()), [true, true]);
    assert_eq!(heard(Volumes { master: 0.0, ..FULL }), [false, false]);
    assert_eq!(heard(Volumes { master: f32::NAN, ..FULL }), [false, false]);
    assert_eq!(heard(Volumes { taunts: 0.0, ..FULL }), [false, true]);
    assert_eq!(heard(Volumes { effects: 0.0, ..FULL }), [true, false]);
}

#[test]
fn a_slider_changes_what_is_already_sounding() {
    let [full, half] = [1.0, 0.5].map(|taunts| {
        let mut stage = Stage::new();
        stage.speakers.preview_taunt(&stage.arena, KAZOO);
        stage.listen(&[], 10);
        stage.speakers.set_volumes(Volumes { taunts, ..FULL });
        level(&stage.listen(&[], 60)[8000..])
    });
    assert!((full - half - 12.0).abs() < 0.1, "{full} {half}");
}

#[test]
fn hushing_stops_everything_and_later_sounds_still_play() {
    let mut stage = Stage::new();
    stage.listen(&[taunt(KAZOO, at(0, -3))], 10);
    stage.speakers.hush();
    assert_eq!(peak(&stage.listen(&[], 60)[9600..]), 0.0);
    stage.speakers.play(Effect::Click);
    assert!(peak(&stage.listen(&[], 10)) > 0.05);
}
