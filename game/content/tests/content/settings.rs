use ph_content::{HunterPick, Override, Settings, Weapon};

fn with(texts: &[&str]) -> Result<Settings, String> {
    let overrides: Result<Vec<Override>, _> = texts.iter().map(|text| text.parse()).collect();
    overrides.and_then(Settings::with).map_err(|error| error.to_string())
}

#[test]
fn letter_case_and_spaces_do_not_matter() {
    let settings = with(&[" Hunter_Pick = QUEUE ", "hunter_weapons=hatchet, SMG"]).unwrap();
    assert_eq!(settings.hunter_pick, HunterPick::Queue);
    assert_eq!(settings.hunter_weapons, [Weapon::Hatchet, Weapon::Smg]);
}

#[test]
fn a_bad_setting_is_refused_with_what_is_allowed() {
    for (text, expected) in [
        ("run_sped=3", "the nearest is run_speed"),
        ("run_speed", "KEY=VALUE"),
        ("run_speed=6,5", "a number from 0.5 to 30"),
        ("gravity=0", "a number from 1 to 100"),
        ("max_hunters=2.5", "a whole number from 1 to 63"),
        ("timeout_winner=me", "one of props, hunters, draw"),
        ("hunter_weapons=", "one or more of smg, shotgun, hatchet"),
        ("hunter_weapons=smg,smg", "one or more of"),
        ("banned_props=a.chair", "ids from the prop catalogue"),
        ("min_hunters=9", "min_hunters cannot be more than max_hunters"),
        ("prop_health_max=5", "prop_health_min cannot be more than"),
    ] {
        let message = with(&[text]).unwrap_err();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn no_more_props_can_be_banned_than_there_can_be() {
    let ban = |count| with(&[&format!("banned_props={}", "chair,".repeat(count))]);
    assert!(ban(4096).is_ok() && ban(4097).unwrap_err().contains("up to 4096"));
}

#[test]
fn the_manual_lists_every_setting_as_it_is_declared() {
    let row = |setting: ph_content::SettingInfo| {
        format!(
            "| `{}` | {} | {} | {} |\n",
            setting.key, setting.default, setting.allowed, setting.help
        )
    };
    let table: String = Settings::list().into_iter().map(row).collect();
    let manual = include_str!("../../../../docs/settings.md");
    assert!(manual.ends_with(&table), "docs/settings.md should end with:\n{table}");
}
