use std::f32::consts::TAU;
use std::fs;
use std::path::Path;

use ph_content::{Clip, Library, TAUNT_LOUDNESS, Taunt, catalogue, loudness};
use ph_models::Mesh;

/// 0.6 m square and 0.8 m high.
const PYRAMID: &[u8] = include_bytes!("folder/props/pyramid.glb");
/// A second of 660 Hz and then 880 Hz, in stereo, between silences.
const TWO_NOTES: &[u8] = include_bytes!("folder/taunts/two_notes.ogg");
const BUILT_IN_TAUNTS: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Wav {
    rate: u32,
    channels: u16,
    /// 32 is floating point.
    bits: u16,
}

const PLAIN: Wav = Wav { rate: 8000, channels: 1, bits: 16 };

impl Wav {
    fn of(self, seconds: f32, sound: impl Fn(f32) -> f32) -> Vec<u8> {
        let Self { rate, channels, bits } = self;
        let encode = |sample: f32| match bits {
            8 => vec![(sample * 127.0 + 128.0).round() as u8],
            32 => sample.to_le_bytes().into(),
            _ => ((sample * 2e9) as i32).to_le_bytes()[usize::from(4 - bits / 8)..].into(),
        };
        let times = (0..(seconds * rate as f32) as u32).map(|nth| nth as f32 / rate as f32);
        let data: Vec<u8> =
            times.flat_map(|time| encode(sound(time)).repeat(channels.into())).collect();
        let frame = channels * bits / 8;
        let parts: [&[u8]; 12] = [
            b"RIFF",
            &(36 + data.len() as u32).to_le_bytes(),
            b"WAVEfmt \x10\0\0\0",
            &[if bits == 32 { 3 } else { 1 }, 0],
            &channels.to_le_bytes(),
            &rate.to_le_bytes(),
            &(rate * u32::from(frame)).to_le_bytes(),
            &frame.to_le_bytes(),
            &bits.to_le_bytes(),
            b"data",
            &(data.len() as u32).to_le_bytes(),
            &data,
        ];
        parts.concat()
    }
}

fn tone(time: f32) -> f32 {
    0.5 * (TAU * 440.0 * time).sin()
}

fn load(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> (Library, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let loaded = ph_extras::load(folder.path());
    for (name, bytes) in files {
        assert!(fs::read(folder.path().join(name)).unwrap() == bytes.as_ref());
    }
    loaded
}

fn samples(taunt: &Taunt) -> Vec<f32> {
    taunt.clip.as_ref().unwrap().samples().map(|sample| f32::from(sample) / 32768.0).collect()
}

fn hertz(samples: &[f32]) -> f32 {
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    (rises as u32 * Clip::RATE) as f32 / samples.len() as f32
}

#[test]
fn a_missing_folder_gives_the_built_in_set_and_no_warning() {
    let (library, warnings) = ph_extras::load(&tempfile::tempdir().unwrap().path().join("none"));
    assert_eq!((library.taunts(), warnings), (Library::default().taunts(), vec![]));
}

#[test]
fn a_model_becomes_a_prop_of_its_size_and_may_replace_a_built_in_one() {
    let (library, warnings) =
        load(&[("props/great_pyramid.GLB", PYRAMID), ("props/furniture_ceiling_fan.glb", PYRAMID)]);
    assert_eq!(warnings, [""; 0]);
    let kind = library.prop("great_pyramid").unwrap();
    assert_eq!((&*kind.title, kind.wearable), ("Great pyramid", true));
    assert_eq!(kind.size.to_array().map(|side| side.to_milli()), [600, 800, 600]);
    assert_eq!(Mesh::unpack(kind.model.as_ref().unwrap()).unwrap().triangles.len(), 6);

    let fan = library.prop("furniture_ceiling_fan").unwrap();
    assert_eq!((&fan.model, fan.wearable), (&kind.model, false));
    assert_eq!(fan.title, catalogue()["furniture_ceiling_fan"].title);
}

#[test]
fn any_wav_keeps_its_pitch_loses_its_silence_and_is_levelled() {
    for (rate, channels, bits, gain) in [
        (8000, 1, 8, 1.0),
        (22_050, 1, 16, 0.02),
        (44_100, 2, 16, 1.9),
        (48_000, 6, 24, 0.1),
        (192_000, 2, 32, 5.0),
    ] {
        let wav = Wav { rate, channels, bits };
        let sound = |time| if (0.3..0.8).contains(&time) { gain * tone(time) } else { 0.0 };
        let (library, warnings) = load(&[("taunts/my_note.WaV", wav.of(1.0, sound))]);
        assert_eq!(warnings, [""; 0], "{wav:?}");
        let taunt = &library.taunts()[BUILT_IN_TAUNTS];
        assert_eq!(taunt.title, "My note");
        assert!((495..=525).contains(&taunt.seconds.to_milli()), "{wav:?}: {taunt:?}");
        let samples = samples(taunt);
        assert!((hertz(&samples[..10_000]) - 440.0).abs() < 5.0, "{wav:?}");
        assert!((loudness(&samples, Clip::RATE) / TAUNT_LOUDNESS - 1.0).abs() < 0.03, "{wav:?}");
    }
}

#[test]
fn an_ogg_is_read_and_a_built_in_title_is_replaced_in_its_place() {
    let (library, warnings) = load(&[("taunts/quack.Ogg", TWO_NOTES)]);
    assert_eq!((library.taunts().len(), warnings), (BUILT_IN_TAUNTS, vec![]));
    let samples = samples(&library.taunts()[1]);
    assert!((samples.len() as f32 / Clip::RATE as f32 - 1.0).abs() < 0.05);
    assert!((hertz(&samples[2000..9000]) - 660.0).abs() < 8.0);
    assert!((hertz(&samples[13_000..20_000]) - 880.0).abs() < 8.0);
}

#[test]
fn what_is_too_high_to_keep_does_not_fold_down_into_the_clip() {
    let sound = |time| 0.2 * tone(time) + 0.8 * (TAU * 16_000.0 * time).sin();
    let (library, _) = load(&[("taunts/a.wav", Wav { rate: 48_000, ..PLAIN }.of(0.5, sound))]);
    assert!((hertz(&samples(&library.taunts()[BUILT_IN_TAUNTS])) - 440.0).abs() < 10.0);
}

#[test]
fn each_bad_file_gets_one_warning_with_its_name_and_cause_and_the_rest_loads() {
    let (good, float) = (PLAIN.of(0.2, tone), Wav { bits: 32, ..PLAIN });
    let bad = [
        ("props/Bad Name.glb", PYRAMID.to_vec(), "1 to 48 of a-z"),
        ("props/cut.glb", PYRAMID[..100].to_vec(), "the file is"),
        ("props/pyramid.obj", Vec::new(), "only .glb files"),
        ("taunts/_.wav", good.clone(), "1 to 32 letters"),
        ("taunts/cut.wav", good[..1000].to_vec(), "broken"),
        ("taunts/empty.ogg", Vec::new(), "broken"),
        ("taunts/good.wav", good.clone(), "an earlier file has the same name"),
        ("taunts/huge.wav", vec![0; 11 << 20], "limit of 10 MB"),
        ("taunts/long.wav", PLAIN.of(8.2, tone), "limit of 8 seconds"),
        ("taunts/longer.wav", PLAIN.of(30.2, tone), "or 30 with its silence"),
        ("taunts/not a number.wav", float.of(0.1, |_| f32::NAN), "out of range"),
        ("taunts/offset.wav", PLAIN.of(1.0, |_| 0.3), "silent"),
        ("taunts/silent.wav", PLAIN.of(1.0, |_| 0.0), "silent"),
        ("taunts/slow.wav", Wav { rate: 10, ..PLAIN }.of(1.0, tone), "10 samples a second"),
        ("taunts/song.mp3", Vec::new(), "only .wav and .ogg files"),
    ];
    let mut files: Vec<(&str, &[u8])> =
        bad.iter().map(|(name, bytes, _)| (*name, &bytes[..])).collect();
    files.extend([("props/pyramid.glb", PYRAMID), ("taunts/good.ogg", TWO_NOTES)]);
    files.extend([("taunts/.DS_Store", PYRAMID), ("taunts/LICENCE.txt", PYRAMID)]);
    let (library, warnings) = load(&files);
    assert_eq!(warnings.len(), bad.len(), "{warnings:#?}");
    for ((name, _, cause), warning) in bad.iter().zip(&warnings) {
        let (_, name) = name.split_once('/').unwrap();
        assert!(warning.contains(name) && warning.contains(cause), "{warning}");
    }
    assert!(library.prop("pyramid").is_some());
    assert_eq!(library.taunts().len(), BUILT_IN_TAUNTS + 1);
}

#[cfg(unix)]
#[test]
fn a_files_name_cannot_drive_the_terminal() {
    let (_, warnings) = load(&[("taunts/\x1b[2J.ogg", TWO_NOTES)]);
    assert!(warnings[0].contains("\\u{1b}[2J.ogg is left out"), "{warnings:?}");
}

#[test]
fn past_the_limits_the_last_files_by_name_are_left_out() {
    let taunts = (0..33).rev().map(|nth| (format!("taunts/{nth:02}.wav"), PLAIN.of(0.1, tone)));
    let props = (0..65).map(|nth| (format!("props/p{nth:02}.glb"), PYRAMID.to_vec()));
    let (library, warnings) = load(&taunts.chain(props).collect::<Vec<_>>());
    let [prop, taunt] = &warnings[..] else { panic!("{warnings:#?}") };
    assert!(prop.contains("p64.glb") && prop.contains("already 64"), "{prop}");
    assert!(taunt.contains("32.wav") && taunt.contains("already 32"), "{taunt}");
    assert!(library.taunts()[BUILT_IN_TAUNTS..].is_sorted_by_key(|taunt| &taunt.title));
}

#[test]
fn a_sound_with_any_byte_of_its_head_spoilt_is_taken_or_warned_of() {
    let wav = PLAIN.of(0.05, tone);
    for (name, sound, head) in [("taunts/a.wav", &wav[..], 44), ("taunts/a.ogg", TWO_NOTES, 60)] {
        for (at, byte) in (0..head).flat_map(|at| [(at, 0), (at, 255)]) {
            let mut spoilt = sound.to_vec();
            spoilt[at] = byte;
            let (library, warnings) = load(&[(name, spoilt)]);
            assert_eq!(library.taunts().len() + warnings.len(), BUILT_IN_TAUNTS + 1);
        }
    }
}

fn titles(library: &Library) -> Vec<&str> {
    library.taunts().iter().map(|taunt| taunt.title.as_str()).collect()
}

#[test]
fn the_list_adds_removes_and_renames_taunts_however_it_was_saved() {
    let typed = r#"{
        // The file's own name would replace the built-in quack.
        "add": {"Quack.OGG": "Café bell",},
        "rename": {"honk": "Goose", "Mine": "Whistle"},
        "Remove": ["whistle", "Snore",], /* Too quiet. */
        "_note": 1,
    }"#;
    let utf16 = "\u{feff}".encode_utf16().chain(typed.encode_utf16()).flat_map(u16::to_le_bytes);
    let windows = format!("\u{feff}{}", typed.replace('\n', "\r\n"));
    for list in [
        typed.into(),
        typed.replace(' ', "\u{a0}").into_bytes(),
        windows.into_bytes(),
        utf16.collect(),
    ] {
        let (library, warnings) = load(&[
            ("taunts/taunts.json", &list[..]),
            ("taunts/quack.ogg", TWO_NOTES),
            ("taunts/mine.ogg", TWO_NOTES),
        ]);
        assert_eq!(warnings, [""; 0]);
        let (titles, taunts) = (titles(&library), library.taunts());
        assert_eq!(titles[..4], ["Quack", "Giggle", "Boing", "Goose"]);
        assert_eq!(titles[BUILT_IN_TAUNTS - 2..], ["Whistle", "Café bell"]);
        assert_eq!(taunts[3].seconds, Library::default().taunts()[4].seconds);
        assert_eq!(taunts.iter().position(|taunt| taunt.clip.is_some()), Some(BUILT_IN_TAUNTS - 2));
    }
}

#[test]
fn a_wrong_entry_gets_a_warning_with_its_line_and_the_rest_of_the_list_counts() {
    for (entry, warning) in [
        (r#""remvoe": []"#, r#"there is no key "remvoe"; the nearest is remove"#),
        (r#""remove": ["Quak"]"#, r#"there is no taunt "Quak"; the nearest is Quack"#),
        (r#""rename": {"trombone": "Oh"}"#, "the nearest is Sad trombone"),
        (r#""add": {"mien.ogg": "Oh"}"#, r#"no file "mien.ogg" here; the nearest is mine.ogg"#),
        (r#""add": {"../mine.ogg": "Oh"}"#, "there is no file"),
        (r#""add": {"mine.ogg": "Mine", "MINE.ogg": "Oh"}"#, "is given twice"),
        (r#""add": {"mine.ogg": ""}"#, "1 to 32 letters"),
        (r#""rename": {"Honk": "\u001b[2J"}"#, "1 to 32 letters"),
        (r#""rename": {"Honk": "mine"}"#, r#""mine" is the title of another taunt"#),
        (r#""rename": {"Honk": "Snore"}"#, r#""Snore" is the title of another taunt"#),
        (r#""remove": [3]"#, "a title is text"),
        (r#""remove": "Honk""#, r#"is written as ["TITLE"]"#),
    ] {
        let list = format!("{{\"remove\": [\"Snore\"],\n{entry}}}");
        let (library, warnings) =
            load(&[("taunts/taunts.json", list.as_bytes()), ("taunts/mine.ogg", TWO_NOTES)]);
        let [said] = &warnings[..] else { panic!("{entry}: {warnings:#?}") };
        assert!(said.contains("taunts.json: line 2: ") && said.contains(warning), "{said}");
        let built_in = Library::default();
        let kept = titles(&built_in).into_iter().filter(|title| *title != "Snore");
        assert_eq!(titles(&library), kept.chain(["Mine"]).collect::<Vec<_>>());
    }
}

#[test]
fn a_list_that_cannot_be_read_is_left_out_and_the_files_still_load() {
    let deep = "[".repeat(100_000);
    for (list, cause) in [
        (&b"{\n\"remove\": [\"Honk\"\n}"[..], "line 3"),
        (b"[]", "it must be one object"),
        (b"{\"remove\": [\"Caf\xe9\"]}", "save the file as UTF-8"),
        (deep.as_bytes(), "line 1"),
    ] {
        let (library, warnings) =
            load(&[("taunts/taunts.json", list), ("taunts/a.ogg", TWO_NOTES)]);
        let [said] = &warnings[..] else { panic!("{warnings:#?}") };
        assert!(said.contains("taunts.json is left out: ") && said.contains(cause), "{said}");
        assert_eq!(library.taunts().len(), BUILT_IN_TAUNTS + 1);
    }
}

#[test]
fn the_last_taunt_cannot_be_removed() {
    let list = format!(r#"{{"remove": {:?}}}"#, titles(&Library::default()));
    let (library, warnings) = load(&[("taunts/taunts.json", &list)]);
    assert_eq!((titles(&library), warnings.len()), (vec!["Drum roll"], 1));
    assert!(warnings[0].contains(r#""Drum roll" is kept, since a prop that is forced to taunt"#));

    let (library, warnings) =
        load(&[("taunts/taunts.json", list.as_bytes()), ("taunts/mine.ogg", TWO_NOTES)]);
    assert_eq!((titles(&library), warnings), (vec!["Mine"], vec![]));
}
