//! Folders that earlier builds wrote, which every later one must open whole.

use ph_player::ProfileExport;
use ph_recording::Statistic;
use ph_server::{Clerk, Fingerprint, Folders, Limits, ListenOptions, Setup};

use super::*;

const ANN: &str = "07dda08bb1b5a7d17c0b1bde6984bc8c";
const BANNED: &str = "5acfad36aa567cb3aaa13478fb1043ed";
const SERVER: &str = "33673340f941eebb1e2e3b31426336fc";

/// Opening a folder may write to it.
fn copy_of(name: &str) -> tempfile::TempDir {
    let (copy, from) = (tempfile::tempdir().unwrap(), format!("../../golden/archive/{name}/."));
    assert!(Command::new("cp").args(["-R", &from]).arg(copy.path()).status().unwrap().success());
    copy
}

fn id(text: &str) -> Fingerprint {
    text.parse().unwrap()
}

fn assert_is_ann(home: &Path) {
    let profile = Profile::load(home).unwrap();
    assert_eq!((profile.key.fingerprint(), profile.name()), (id(ANN), "Ann".parse().ok()));
    assert_eq!(profile.outfit().shirt, [118, 184, 84]);
    assert_eq!(profile.with_expected_key(&"127.0.0.1".parse().unwrap()).key, Some(id(SERVER)));
}

#[test]
fn a_server_folder_of_format_1_keeps_its_settings_players_ledger_and_backups() {
    let folder = copy_of("server-1");
    let folders = Folders::beside(folder.path().join("server.json"));
    let check = |clerk: &Clerk| {
        let setup = Setup::read(&folders, &ListenOptions::default(), &[]).unwrap();
        assert_eq!(setup.check().unwrap().settings.gravity, ph_math::Fx::int(18));
        assert!(setup.stock.maps.contains_key("golden_yard"));
        let (config, ban) = (&setup.config, &setup.config.banned[0]);
        assert_eq!((config.motd.as_str(), &config.admins), ("Mind the furniture", &vec![id(ANN)]));
        assert_eq!((ban.id, ban.reason.as_str(), ban.until), (id(BANNED), "for the archive", None));

        let people = clerk.people();
        let [ann, banned] = [ANN, BANNED].map(|who| people.get(id(who)).unwrap());
        assert_eq!(ann.details.reserved_names, ["Ann".parse().unwrap()]);
        assert!(ann.details.look.unwrap().has_beard && banned.details.is_muted);
        assert_eq!([ann, banned].map(|who| who.statistics.get(Statistic::Played)), [2, 1]);
        assert_eq!(clerk.recount(), Default::default());
    };
    let mut clerk = Clerk::open(folders.clone(), Limits::default()).unwrap();
    check(&clerk);

    let backup = |time: &str| folder.path().join(format!("backups/2027-01-02_16-10-{time}"));
    clerk.restore(&backup("39.028")).unwrap();
    assert_eq!(folders.config.as_ref().unwrap().read().unwrap().unwrap().banned, []);
    clerk.restore(&backup("58.594")).unwrap();
    check(&clerk);
}

#[test]
fn a_players_folder_of_format_1_is_still_that_player_to_that_server() {
    let (folder, home) = (copy_of("server-1"), copy_of("home-1"));
    assert_is_ann(home.path());

    let (mut server, invite) = start_server(folder.path(), "--transport udp");
    assert_eq!(invite.key, Some(id(SERVER)));
    let online = play(home.path(), &invite, "Ann", |online| online.client.notices.len() >= 3);
    assert!(online.client.notices.iter().any(|notice| {
        matches!(notice, ph_protocol::Notice::Progress(own) if own.get(Statistic::Played) == 2)
    }));
    drop(online);
    stop(&mut server);
}

#[test]
fn an_export_of_format_1_brings_its_player_to_a_new_folder() {
    let (home, file) = (tempfile::tempdir().unwrap(), "../../golden/archive/profile-1.json");
    let export = ProfileExport::read(fs::File::open(file).unwrap()).unwrap();
    Profile::import(home.path(), export, |_| panic!("nobody was here")).unwrap();
    assert_is_ann(home.path());
}
